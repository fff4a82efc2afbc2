"""Operators and functions on numbers, at their edges, against CPython."""

import pytest
from against_cpython import kinds


@pytest.mark.parametrize(
    "body",
    [
        "return a ** 16, a ** 15, 2 ** -1, q ** 0",
        "return t[a ** 0], t[(a - a) ** 16]",
        "return a // 2, a % 2, 7 // 1, 7 % 1, 7 // -2, 7 % -2, -7 // b",
        "return math.floor(q), math.floor(-q), math.ceil(q), operator.index(flag), int(q), "
        "int(q + 1)",
        "return operator.add(a, 2), operator.mul(a, 3), operator.and_(flag, 0), "
        "operator.or_(flag, 1)",
        "return [round(Fraction(x, 5)) for x in range(-3, 4)], round(Fraction(13, 5))",
        "return abs(q), abs(-q), abs(0), abs(-math.inf)",
        "return 1 + math.inf, 1 - math.inf, math.inf + math.inf, math.inf - -math.inf, "
        "-math.inf + a",
        "return a < math.inf, -math.inf < q, math.inf <= math.inf, math.inf < a",
        "return (flag & True) is True, (flag | 0) is True, (a % 2 & 1) + 1, t[flag ^ 1]",
        "return True + True, flag * flag, flag - True, flag == 1, flag < True, q + 0.5, 0.5 * a",
        "return a / 2, q / 2, 0 / b, Fraction(a, b), Fraction(q), Fraction(0.5)",
        "return a < b < -9, b < a < 9, -9 < a < 9 < 10",
        "return (a and flag) or 7, (a if flag else True) or 9, (a if flag else False) and 2",
        "return bool(a), bool(), bool(t), bool(None), bool(''), bool(math.inf), bool(same)",
        "return math.log(0.5, 0.5) > 0",
        "return isinstance(a, int | float), isinstance(t, int | float | list)",
    ],
)
def test_it_agrees_with_cpython(tmp_path, body):
    assert kinds(tmp_path, body) == {"agrees"}


@pytest.mark.parametrize(
    "body",
    [
        "return t[q]",
        "return t[1.0]",
        "return float(None)",
        "return float(t)",
        "return float(same)",
        "return math.isinf(t)",
        "return math.isfinite('1')",
        "return math.log(2, 0)",
        "return Fraction(1, 0)",
        "return a % 0",
        "return a / 0",
        "return None < 1",
        "return None + 1",
        "return 1 + None",
        "return -None",
        "return math.inf + None",
        "return None < None",
        "return int | 1",
        "return isinstance(a, int + float)",
        "return isinstance(a, int & float)",
    ],
)
def test_what_raises_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"rightly unsafe"}


@pytest.mark.parametrize(
    "body",
    [
        "return q // 2",
        "return q % 2",
        "return 4 ** q",
        "return 4 ** -q",
        "return 4 ** -0.5",
        "return 2 ** 2.0",
        "return a << 1",
        "return a >> 1",
        "return math.inf - math.inf",
        "return math.inf * 2",
        "return -math.inf + math.inf",
        "return ~a",
        "return Fraction(q, 2)",
        "return 'a' < 'b'",
        "return float('nan') == float('nan')",
        "return 2 & 1",
    ],
)
def test_what_has_no_meaning_here_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"needlessly unsafe"}
