"""Every learner of the zoo, with the verdicts that would be right for it."""

import re
from pathlib import Path
from typing import NamedTuple

NOT_PAC = frozenset({"not-pac"})
CRASHED = frozenset({"crashed"})
ROUNDING = frozenset({"rounding"})
OVER_BUDGET = frozenset({"over-budget"})


class Entry(NamedTuple):
    """`reasons` is None for a valid learner. `core` marks the 17 commonest mistakes."""

    file: str
    name: str
    concepts: str
    reasons: frozenset[str] | None
    core: bool

    @property
    def address(self):
        return f"{Path(__file__).parent / self.file}:{self.name}"


def _entries(file, concepts, names, reasons=NOT_PAC, *, core=False):
    return [Entry(f"{file}.py", name, concepts, reasons, core) for name in names.split()]


WRONG = [
    *_entries(
        "wrong_conjunctions",
        "conjunctions",
        "constant_m m_without_n m_without_delta log10 one_over_epsilon "
        "stops_at_50_positives drops_the_wrong_literal positive_literals_only "
        "eliminates_on_negatives memorises",
        core=True,
    ),
    *_entries(
        "wrong_rectangles",
        "rectangles",
        "log10 open_boundary starts_at_zero maximum_starts_at_zero "
        "rounds_coordinates swaps_x_and_y",
        core=True,
    ),
    *_entries("wrong_rectangles", "rectangles", "crashes_without_positives", CRASHED, core=True),
    *_entries(
        "wrong_conjunctions",
        "conjunctions",
        "one_machine_word byte_counters capped_at_20000 clamps_delta "
        "swaps_epsilon_and_delta stops_when_quiet last_256_positives "
        "gives_up_twice_too_often true_without_positives one_digit_names",
    ),
    *_entries("wrong_conjunctions", "conjunctions", "waits_for_a_positive", OVER_BUDGET),
    *_entries(
        "wrong_rectangles",
        "rectangles",
        "million_for_infinity adds_a_tolerance lexicographic_corners zero_means_unset "
        "trims_outliers subsamples gives_up_once_in_fifty",
    ),
    *_entries("wrong_rectangles", "rectangles", "single_precision", NOT_PAC | ROUNDING),
    *_entries("wrong_rectangles", "rectangles", "centre_and_radius", ROUNDING),
    *_entries("wrong_rectangles", "rectangles", "divides_by_the_width", CRASHED),
    *_entries(
        "wrong_disjunctions",
        "disjunctions",
        "monotone_only first_32_variables root_of_epsilon stops_at_a_repeat balances_the_labels",
    ),
    *_entries(
        "wrong_formulas",
        "3-cnf",
        "pairs_only distinct_variables_only nearby_variables_only m_for_conjunctions",
    ),
    *_entries(
        "wrong_formulas", "3-term-dnf", "pairs_only one_term a_term_for_each_positive first_fit"
    ),
    *_entries(
        "wrong_generalisers",
        "conjunctions",
        "nearest_neighbour memorises_the_negatives ignores_what_is_seen_once",
    ),
    *_entries(
        "wrong_generalisers",
        "rectangles",
        "nearest_neighbour generous_memoriser memorises_or_follows_the_majority "
        "ignores_what_is_seen_once",
    ),
    *_entries("wrong_sample_sizes", "conjunctions", "n_capped_at_100 threshold_without_delta"),
    *_entries("wrong_sample_sizes", "disjunctions", "log_of_n"),
    *_entries("wrong_sample_sizes", "boxes", "boxes_capped_at_20"),
]

VALID = [
    *_entries("textbook_conjunctions", "conjunctions", "learn", None),
    *_entries("textbook_rectangles", "rectangles", "learn", None),
    *_entries(
        "valid_conjunctions",
        "conjunctions",
        "occam binomial adaptive markov sometimes_draws_nothing sometimes_crashes "
        "random_sample_size prunes_at_random greedy_cover spoils_a_light_point",
        None,
    ),
    *_entries(
        "valid_rectangles",
        "rectangles",
        "binomial reaches_for_the_negatives intersects_two_fits unites_two_fits "
        "sometimes_inverts forgets_the_first_positive",
        None,
    ),
    *_entries("valid_formulas", "disjunctions", "fewer_literals", None),
    *_entries("valid_formulas", "3-cnf", "seen_triples", None),
    *_entries("valid_formulas", "3-term-dnf", "seen_triples", None),
    *_entries("valid_module_coins", "conjunctions", "learn", None),
    *_entries("valid_from_samples", "conjunctions", "learn", None),
    *_entries("valid_from_samples", "rectangles", "TightestFit", None),
]

CATALOGUE = WRONG + VALID


def _all_in(file, concepts):
    text = (Path(__file__).parent / f"{file}.py").read_text("utf-8")
    return _entries(file, concepts, " ".join(re.findall(r"^def ([a-z]\w*)", text, re.MULTILINE)))


BLIND = [
    entry
    for concepts in ("conjunctions", "rectangles", "disjunctions")
    for entry in _all_in(f"blind_{concepts}", concepts)
]
"""Wrong learners written without sight of the search. Only the benchmark checks them."""

AT_SCALE = _all_in("wrong_at_scale", "conjunctions")
"""Wrong learners aimed at the search's shortcuts. The benchmark checks them all."""
