"""Cautious PAC learning: be probably approximately correct, and never accept a negative point."""

from dataclasses import replace

from pacspec import FINAL, PROBABLY_CORRECT, Guarantee


def accepts_a_negative(run, instance):
    points = instance.distribution.atoms()
    return any(run.hypothesis(x) and not instance.target(x) for x in points)


NO_FALSE_ALARM = Guarantee(name="h accepts no negative point", score=accepts_a_negative, level=0)

CAUTIOUS = replace(FINAL, name="cautious", guarantees=(PROBABLY_CORRECT, NO_FALSE_ALARM))
