"""Built-in functions, methods and operators on collections, at their edges, against CPython."""

import sys

import pytest
from against_cpython import kinds


@pytest.mark.parametrize(
    "body",
    [
        "return (1, 2, 3)[0], t[0], (1, 2, 3)[flag], range(5)[2]",
        "return (1, 2, 3)[a:], (1, 2, 3)[:b], t[0:1], (1, 2, 3)[1:], (1, 2, 3)[::-1][0]",
        "xs = [1, 2, 3, 4];del xs[1];return xs",
        "xs = [1, 2, 3];del xs[a % 2];return xs",
        "xs = [1, 2];xs.pop();xs.pop();return xs",
        "xs = list(t);xs.pop();xs.pop();xs.pop();return xs, len(xs)",
        "return isinstance(a, int), isinstance(a, float), isinstance(flag, int), "
        "isinstance(None, (int, str))",
        "return type(a), type(None), type(t), type('a'), type(same), type(Pair(1))",
        "return isinstance(iter(t), int)",
        "return next(iter(t), 9), next(iter(t[:0]), 9), next(iter([7, 8]))",
        "return list(zip(t, u)), list(zip(u, t)), list(zip(t, t, strict=True)), list(zip(t))",
        "return list(map(same, t)), list(map(scaled, t, u)), list(enumerate(u, a))",
        "return list(filter(None, (0, 1, 2))), list(filter(same, ()))",
        "return [y for x in t for y in ()], [y for x in () for y in x]",
        "return [y for x in t for y in ({x} if x > 1 else (x,))]",
        "return [y for x in u if x for y in range(2 // x)]",
        "return [6 // x for x in u if x], [6 // x for x in u if x if 6 // x]",
        "return sum(6 // x for x in [y for y in u if y])",
        "return functools.partial(scaled, a)(3), functools.partial(lambda x, y, z: x - y * z, "
        "a, b)(3)",
        "return functools.partial(scaled if flag else same, 1)()",
        "return sorted(t, reverse=1), sorted(t, reverse=0), sorted(t, reverse=-1), sorted((2, "
        "1, 2.0))",
        "return sorted((9, 10), key=repr)",
        "return sorted({8, 1}, key=lambda x: 0)",
        "return sorted({1, 8}, key=lambda x: 0)",
        "return max(t[:0], default=a), min(t, default=a), max((), default=0)",
        "return min(t, key=lambda x: -x), max(x for x in t if x < 3), max(a, b, key=lambda x: 0)",
        "return sum(x * y for x in t for y in range(x))",
        "s = {1};s.discard(2);s.discard(1);return s",
        "return {1} <= {1, 2}, {1, 2} <= {1}, {1} >= {1, 2}, set(t) >= {1}, set(t) <= set(u)",
        "return {1, 2} - {1}, {1} | {2}, frozenset(t) | {9}, set(t) & set(u), "
        "{1} == frozenset([1])",
        "return [1, 2] * 5, [7] * 9, (1, 2, 3) * len(u)",
        "return t == u, t == t, t == list(t), (1, 2) == (1,), t[:2] == t, t == t[:2], "
        "t == (3, 1, 2)",
        "return set(t) == set(u), {1} == {1, 2}, {1, 2} == {1}, [1] == {1}, (1,) == 1, "
        "math.inf == a",
        "return None == None, 'a' == 'b', 'a' == 'a', int == int, None == 0, math.inf == math.inf",
        "return {1 if flag else None}, {(1, None) if flag else 2}",
        "return len(set(t)), len({a, a, b}), len({(a, b), (a, b)}), len(frozenset(u))",
        "return list(x for x in {8, 1})",
        "return tuple(x for x in {8, 1}), sum(x for x in {a, a})",
        "return same(list)(x for x in {8, 1})",
        "return list(map(same, [x for x in (1, 2)]))",
        "return len(range(a, a + 2 ** 16 * 2 ** 16))",
        "return list(range(8)), list(range(9)), list(range(0, 5, 2)), list(range(5, 0, -2)), "
        "range(0)",
        "return [(x, y) for x in range(8) for y in t][10]",
        "return [(x, y) for x in t for y in ((1, 2) if x > 1 else (1,))][3]",
        "return len([0 for x in t for y in range(0)]), "
        "len([0 for x in t if x > 1 for y in (1, 2, 3)])",
        "return [x + y for x in t for y in u] + [5], [5] + [x + y for x in t for y in u], "
        "[] + list(t)",
        "return [x for x in t if x > 1] + [x for x in u if x], list(t) + [], () + t",
        "return tuple(range(9))[1:3]",
        "return not [0 for x in t for y in u[:0]], not t[:1], not t[:0]",
        "return (3, 1, 2) == t, [1, 2] == [2, 1], [1] == [1, 1], {1, 2} == {2, 1}",
        "return [(x, y, z) for x in t for y in (0, 1) for z in (5, 6, 7)][5]",
        "return len({(1, None) if flag else 2}), len({1 if flag else None})",
        "return [x + y for x in t for y in u] if flag else [1]",
    ],
)
def test_it_agrees_with_cpython(tmp_path, body):
    assert kinds(tmp_path, body) == {"agrees"}


@pytest.mark.parametrize(
    "body",
    [
        "return {1}[0]",
        "return a[0]",
        "return iter(t)[0]",
        "return {1}[:1]",
        "return {1: 2}[:1]",
        "a[0] = 1",
        "t[0] = 1",
        "return isinstance(a, 1)",
        "return isinstance(a, t)",
        "return reversed(a)",
        "return next(iter(())), 1",
        "return list(zip(*[a for _ in u]))",
        "return functools.partial(a, 1)",
        "return sorted([None, None])",
        "return min(a, b, default=0)",
        "return max(())",
        "return sum(t, None)",
        "return set.union(t, u)",
        "return list.count(t, 1)",
        "s = {1};s.remove(2)",
        "xs = [1];xs.append(2, key=3)",
        "xs = [1];xs.add(2)",
        "return len(a)",
        "return len(iter(t))",
        "return list(a)",
        "return list(None)",
        "return a in b",
        "return all(a)",
        "return [x for x in a]",
        "return {1} <= [1]",
        "return [1] <= {1}",
        "return {1} + {1}",
        "return {1} - [1]",
        "return [1] - {1}",
        "return [1] | {1}",
        "return [1] + (1,)",
        "return (1,) + [1]",
        "return [1] - [1]",
        "return [1] + 1",
        "return {1} * 2",
        "return [1] * q",
        "return [1] * [1]",
        "return [1] * -(2 ** 16 * 2 ** 16) ** 2",
        "return {(1, [2])}",
        "return {x: 0 for x in [{1}]}",
        "x = max(());return x + 1",
        "return {tuple([x] for x in t)}",
    ],
)
def test_what_raises_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"rightly unsafe"}


@pytest.mark.parametrize("reverse", ["2 ** 16 * 2 ** 16", "None"])
def test_what_raises_only_in_an_older_python_is_not_safe(tmp_path, reverse):
    kind = "rightly unsafe" if sys.version_info < (3, 12) else "needlessly unsafe"
    assert kinds(tmp_path, f"return sorted(t, reverse={reverse})") == {kind}


@pytest.mark.parametrize(
    "body",
    [
        "return range(3)[1:]",
        "return type(lambda: 0)",
        "return type(iter(t))",
        "return type(len)",
        "return type(str(a))",
        "return type(t.count)",
        "return list(zip(*[t for _ in u], strict=iter(t)))",
        "return sorted(y for x in t for y in ({x} if x > 1 else (x,)))",
        "return functools.partial(max, a)(3)",
        "return functools.partial(Pair(1).swapped, 1)",
        "return sorted(t, reverse=2)",
        "return sorted(t, reverse=-2)",
        "return sum(t, True)",
        "return not iter(t)",
        "return not len",
        "return not {1: 2}.keys()",
        "return {1} < {1}",
        "return {1} > {1}",
        "return (1,) < (2,)",
        "return {1} ^ {1}",
        "return [] * 2",
        "return t * 2",
        "return range(1) == range(1)",
        "return same == same",
        "return iter(t) == 1",
        "return 1 == iter(t)",
        "return {same}",
        "return {range(2)}",
        "return list(iter({a, a}))",
        "return sum(map(same, {a, a}))",
        "return [(x, y) for x in range(9) for y in t][10]",
        "return [(x, y) for x in t for y in ((1, 2) if x > 1 else u)][3]",
        "return (4, 3, 2, 1, 3, 2) in {tuple(x + y for x in t for y in u)}",
        "return any(y for x in t for y in ({x} if x > 1 else (x,)))",
    ],
)
def test_what_has_no_meaning_here_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"needlessly unsafe"}
