"""Printing and formatting are safe only if they raise nothing."""

import pytest
from against_cpython import kinds


@pytest.mark.parametrize(
    "body",
    [
        "print(a, t, 'text', sep='', end=None, flush=True);print();repr(a)",
        "print([a], {b}, {1: 2}, iter(t))",
        "print(Span(a), Pair(t))",
        "print(f'{a!r:>4} {a!s}', f'{q}', 'a' + 'b', 'a' * 2, 'a' * -1, '%s' % a, "
        "'%d' % flag, str(None))",
        "print(f'{\"a\":>3}', f'{math.inf:.1f}', f'{str(a):>3}', "
        "'{:>3}'.format('a' if flag else 1))",
        "'text' % ()",
    ],
)
def test_it_agrees_with_cpython(tmp_path, body):
    assert kinds(tmp_path, body) == {"agrees"}


@pytest.mark.parametrize(
    "body",
    [
        "print(a, sep=1)",
        "print(a, colour='red')",
        "print(a, colour=1)",
        "repr()",
        "repr(a, b)",
        "repr(a, base=2)",
        "f'{a!r:d}'",
        "f'{\"a\":d}'",
        "f'{str(a):d}'",
        "'{:d}'.format(1 if a * a < 0 else 0.5)",
        "'{:d}'.format(0.5 if a * a >= 0 else 1)",
        "'{:d} {}'.format(1 if a * a < 0 else None, 1)",
        "'{:d}'.format(None if a * a >= 0 else 1)",
        "'%c' % -a ** 2",
        "'%s' % ()",
        "'%s %s' % t",
        "'%s' % t[:2]",
        "str(a) % b",
        "str.format(a)",
        "'a' * q",
        "'a' * (2 ** 16 * 2 ** 16) ** 2",
        "'a' * -(2 ** 16 * 2 ** 16) ** 2",
        "'a' - 'b'",
        "'a' + None",
        "'{:d}'.format(same)",
        "'{}'.format()",
        "'{:>3}'.format(int)",
        "'{:.2}'.format(0.5 if a * a < 0 else 1)",
        "'%d %s' % (1 if a * a < 0 else None, 1)",
        "'%d %s' % (None if a * a >= 0 else 1, 1)",
        "'%s' % (missing,)",
    ],
)
def test_what_raises_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"rightly unsafe"}


@pytest.mark.parametrize(
    "body",
    [
        "print(a, file=None)",
        "print(a, flush='yes')",
        "'%c' % 1",
        "'{:99999}'.format(a)",
        "'{0.real}'.format(a)",
        "str(a).format(b)",
    ],
)
def test_what_has_no_meaning_here_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"needlessly unsafe"}


@pytest.mark.parametrize(
    "body",
    [
        "print(Row([1]))",
        "print([Row([1])])",
        "print(Row(lambda: 0))",
        "print(Row((1, lambda: 0)))",
        "f'{a:{b}}'",
        "f'{a:\\x7b>3}'",
    ],
)
def test_it_is_refused(tmp_path, body):
    assert kinds(tmp_path, body) == {"refused"}
