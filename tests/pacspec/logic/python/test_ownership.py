"""Who owns a list after a move, a loan or a loop. No second name may miss a change."""

import pytest
from against_cpython import kinds


@pytest.mark.parametrize(
    "body",
    [
        "xs = [1];ys = xs;ys.append(2);return ys",
        "xs = [1];ys = xs;return xs, ys",
        "xs = [1];ys = xs;ys = [2];ys.append(3);return 0",
        "xs = [1];ys = xs;ys[0] = 2;return ys",
        "xs = [1, 2];ys = xs;del ys[0];return ys",
        "xs = [1];ys = xs;ys += [2];return ys",
        "def f():; xs, ys = [1], [2]; return *(), xs, ys;return f()",
        "def f():; xs, ys = [1], [2]; return *t, xs;return f()",
        "xs = [1];xs += [2];xs += (3,);xs *= 2;return xs",
        "xs = [1] if flag else None;if flag:; xs.append(2);return xs",
        "xs = [1];xs[0] += 1;k = len(xs);xs[0] -= a;return xs, k",
        "rows = [[1]];rows[0][0] += 1;rows[0].append(a);return rows",
        "rows, row = [], [2];rows.extend(row);row.append(3);return rows, row",
        "rows, row = [], [2];rows += row;row.append(3);return rows, row",
        "xs, ys = [1], [2];k = len(xs);zs = ys;xs.append(1);return xs, zs, ys",
        "rows, row = [[0]], [1];rows[0][0], k = 1, row;rows[0][0] = 2;return rows",
        "xs, ys = [1, 2], [3];xs[0], k = ys[0], 1;xs[1] = 0;ys[0] = 0;return xs, ys",
        "xs = [1, 2];(x, y), k = xs, 1;xs[0] = 5;return xs, x, y",
        "xs = [1, 2];xs[0], *rest = 5, 6;xs[1] = 0;return xs, rest",
        "rows = [[1]];row = rows.pop();row.append(2);rows.append(row);return rows",
        "rows = [[1], [2]];rows[0].append(3);row = rows.pop();rows[0].append(4);return rows, row",
        "d = {0: [1], 1: [2]};xs = d.pop(0);xs.append(3);d[1].append(4);return d, xs",
        "rows = [[1], [2]];rows.append([3]);rows.pop();rows[0][0] = 5;return rows",
        "xs = list(t);for i, x in enumerate(xs):; xs[0] = x + i;return xs",
        "xs = list(t);for i, x in enumerate(xs):; pass;xs.append(0);return xs",
        "xs, ys = list(t), [];for x in xs:; ys.append(x);return ys",
        "xs = list(t);for x in list(xs):; xs.append(x);return xs",
        "xs = list(t);for i in range(len(xs)):; xs[2] = i;return xs",
        "xs = list(t);for x in zip(u, enumerate(xs)):; xs[0] = x[0];return xs",
        "xs = list(t) if flag else None;if flag:; for i, x in enumerate(xs):;  xs[i] = 0;return xs",
        "d = {0: 1, 1: 2};for k in d.keys():; d[k] += 1;return d",
        "d = {0: [1]};for k in d:; d[k][0] = 2;return d",
        "xs = [];push(xs, 1);push(values=xs, value=2);return xs",
        "xs, ys = [], [];xs, ys = both(xs, ys);xs.append(1);return xs, ys",
        "xs = [];same(xs);xs.append(1);return xs",
        "xs = [];ys = same(xs);return xs, ys",
        "xs = [];return pushed(xs, 1)",
        "xs, ys = [], [];push(xs, len(ys));ys.append(1);return xs, ys",
        "def f(xs):; xs[0] = 1;ys = [0];f(ys);return ys",
        "def f(xs):; del xs[0];ys = [0];f(ys);return ys",
        "def f(xs):; xs += [1];ys = [0];f(ys);return ys",
        "def f(xs):; if flag:;  xs += [1];ys = [0];f(ys);return ys",
        "def f(xs):; push(value=1, values=xs);ys = [0];f(ys);return ys",
        "def f(xs):; return pushed(xs, 1);ys = [0];ys = f(ys);return ys",
        "def f(xs):; xs = pushed(xs, 1); return xs;ys = [0];ys = f(ys);return ys",
        "def f(xs):; k = xs.count(1); return k;ys = [0];k = f(ys);ys.append(k);return ys",
        "xs = list(t) if flag else set(t);ys = xs.copy();ys.clear();xs.clear();return xs, ys",
        "xs = [1] if flag else (1,);xs += (2,);return xs",
        "rows, row = [()], [2];rows[0] += (row,);rows.append(());return rows",
        "get = lambda: a;k = a;k += 1;return get()",
        "xs = [1];get = lambda: len(xs);ys = xs;return get()",
        "def f(xs):; k = xs.count(1); return k + len(ys);ys = [1];return f(ys)",
        "xs = ([1] if flag else (1,))[:];if flag:; xs.append(2);return xs",
        "get = lambda: t;k = t;k += (1,);return get()",
    ],
)
def test_it_agrees_with_cpython(tmp_path, body):
    assert kinds(tmp_path, body) == {"agrees"}


@pytest.mark.parametrize(
    "body",
    [
        "def f():; if a > 9:;  xs = [1]; return xs;f()",
        "s = {1};s += {2}",
        "s = {1};s += (2,)",
        "xs = [1];xs -= (2,)",
        "xs = [];push(xs)",
        "def f(xs):; xs.append(1); raise ValueError;xs = [];f(xs)",
    ],
)
def test_what_raises_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"rightly unsafe"}


@pytest.mark.parametrize(
    "body",
    [
        "xs = [1];for _ in (1, 2):; ys = xs; ys.append(2); a += len(ys);return a",
        "xs = [1];get = lambda: len(xs);ys = xs;ys.append(2);return get()",
        "rows = [[1], [2]];rows.append(rows.pop())",
        "xs = [1];def f():; xs.append(2);f();return xs",
        "[1].append(2)",
        "xs = list(t);for i, x in enumerate(xs):; xs[2] = 0; a += x;return a",
        "xs = [1, 2, 3];for i, x in enumerate(xs):; xs[-1] = 0; a += x;return a",
        "f = lambda xs: xs.append(1);ys = [0];f(ys);return ys",
    ],
)
def test_what_has_no_meaning_here_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"needlessly unsafe"}


@pytest.mark.parametrize(
    "body",
    [
        "xs = [1];for _ in t:; ys = xs; ys.append(2);return 0",
        "xs = [1, 2];for x in xs:; ys = xs; ys[1] = 5; a += x;return a",
        "if a > 9:; xs = [1];ys = xs;ys.append(2)",
        "def f():; xs = [1]; return *[xs], 0;ys, _ = f();ys.append(1);return ys",
        "def f():; xs = [1]; return [xs];ys = f();ys[0].append(2);return ys",
        "xs = [1];ys = [2];xs, k = ys, 0;xs.append(1);return ys",
        "xs = [1] if flag else (1,);ys = xs;xs += xs;return xs, ys",
        "rows, row = [[1]], [2];rows[0] = row;row.append(3);return rows",
        "rows, row = [()], [2];rows[0] += (row,);row.append(3);return rows",
        "rows, row = [], [2];rows.append(row);row.append(3);return rows",
        "rows, more = [], [[2]];rows.extend(more);more[0].append(3);return rows",
        "rows, more = [], [[2]];rows += more;more[0].append(3);return rows",
        "rows = [];rows.append(iter(t))",
        "d, xs = {0: [1]}, [5];ys = d.pop(1, xs);ys.append(3);return xs",
        "same([1])[0] = 2",
        "xs = [1];xs[iter(t)] = 2",
        "xs = list(t);for i, x in enumerate(xs):; xs.append(0); break",
        "xs = list(t);for x in iter(xs):; xs[2] = 0; a += x;return a",
        "xs = list(t);for x in zip(*[xs, xs][:1]):; xs[0] = 0",
        "rows = [[1, 2], [3, 4]];for i, x in enumerate(zip(*rows)):; rows[i][1] = 0; a += x[0];"
        "return a",
        "xs = list(t);for x in map(same, xs):; xs[0] = 0",
        "xs = list(t);for x in filter(None, xs):; xs[0] = 0",
        "xs = list(t);for x in zip(xs, xs[::-1]):; xs[0] = 0;return xs",
        "xs = list(t) if flag else {0: 1};for i, x in enumerate(xs):; xs[i] = 0",
        "d = {0: 1, 1: 0};for v in d.values():; d[v] = 1",
        "xs = [1, 0, 2];for x in xs:; xs[x] = 0",
        "xs = [];xs, ys = both(xs, xs)",
        "xs = [];push(*[xs], 1)",
        "xs = [];push(xs, len(xs))",
        "xs = [];push([], 1);push(list(xs), 1);return xs",
        "rows = [[]];push(rows[0], 1);return rows",
        "xs = [];k = restarted(xs, flag);return xs",
        "def f(xs):; k = 0; k += 1; xs.append(k); xs = [];ys = [0];f(ys);return ys",
        "def f(xs):; def g():;  xs = [];  xs += [1]; xs.append(1); xs = [];ys = [0];f(ys);"
        "return ys",
        "def f(xs, ys):; xs.append(1); return ys;xs, ys = [], [];zs = f(xs, ys);ys.append(1);"
        "return zs",
        "def f(xs, ys):; xs.append(ys);xs, ys = [], [];f(xs, ys);ys.append(1);return xs",
        "def f(xs):; xs.append(1); return [xs];xs = [];rows = f(xs);rows[0].append(1);return xs",
        "def f(xs):; xs.append(1); return [0];xs = [];ys = f(xs);xs.append(2);return xs, ys",
        "xs = [1] if flag else [];ys = xs if a > 0 else [2];ys.append(3);return xs",
        "xs = [];ys = [xs for _ in t];xs.append(1);return ys",
        "xs = [1] if flag else {1};ys = xs;xs.clear();return ys",
        "xs = [1];ys = [];for _ in t:; ys.append(1); ys = xs;return xs",
        "xs = [[x] for x in t];ys = (xs + [])[0];xs[0].append(1);return ys",
        "d = {0: [1]};ys = d.pop(5, d[0]);d[0].append(2);return ys",
        "xs = [1];def f():; xs[0] = 2;f();return xs",
        "xs = list(t);for x in zip(xs, *[u]):; xs[0] = 0",
        "def f(p, r):; p.append(1); r.append(len(xs));xs, ys = [], [];f(xs, ys);return ys",
        "def f(xs, ys):; xs += [ys];xs, ys = [], [];f(xs, ys);ys.append(1);return xs",
        "d, xs = {1: [1], 2: [2]}, [];ys = d.pop(a, xs);d[2].append(3)",
    ],
)
def test_it_is_refused(tmp_path, body):
    assert kinds(tmp_path, body) == {"refused"}
