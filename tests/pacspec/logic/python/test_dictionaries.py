"""Dictionaries, however they are made and keyed, against CPython."""

import pytest
from against_cpython import kinds


@pytest.mark.parametrize(
    "body",
    [
        "d = {};d[flag] = 1;return d, list(d)",
        "d = {};d[1 if flag else True] = 1;return list(d)",
        "d = {};d[q] = 1;d[0] = 2;return d",
        "d = {'k': 0};d[a] = 1;d[b] = 2;return d",
        "d = {};d[5] = 1;d[2] = 2;return d",
        "d = {};d[a * a] = 1;return d, len(d), 0 in d, a * a + 1 in d",
        "d = {};d[a * a] = 1;d[a * a + 1] = 2;return d",
        "d = {x + 10: x for x in range(len(t))};d[a] = 1;d[10] = 5;return d",
        "d = dict(enumerate(t));d[len(t)] = 7;d[len(t) + 1] = 8;return d, len(d)",
        "d = {0: 1, 1: 2};del d[a % 2];return d",
        "d = {0: 1, 1: 2};return list(d.keys()), list(d.values()), 1 in d.keys(), 2 in d.values()",
        "d = dict(enumerate(t));return list(d.keys()), list(d.values()), list(d.items()), d.copy()",
        "return dict(), dict(()), dict([(a, b)]), dict(x for x in [(1, 2)]), dict({(1, 2)})",
        "return dict.fromkeys((1, 2), a), dict.fromkeys(range(len(t)))",
        "return {(i, 0): 1 for i in range(len(t))}[1, 0], {-i: i for i in range(len(t))}[-2]",
        "return dict([(True, 1)] if flag else [(1, 1)])[1]",
        "d = dict(enumerate(t));return d[flag], d.get(q), d.get(None)",
        "d = {i * 1.0: i for i in range(len(t))};d[len(t)] = 0;return d",
        "d = {};d[len(u) if flag else True] = 1;return list(d)",
        "d = {};d[2 ** len(t)] = 1;return d",
    ],
)
def test_it_agrees_with_cpython(tmp_path, body):
    assert kinds(tmp_path, body) == {"agrees"}


@pytest.mark.parametrize(
    "body",
    [
        "return dict(a)",
        "return dict(None)",
        "return dict(Row(((1, 2),)))",
        "return dict.get([(1, 2)], 1)",
        "return dict.items(a)",
        "return list.fromkeys(t)",
        "return dict.missing(t)",
    ],
)
def test_what_raises_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"rightly unsafe"}


@pytest.mark.parametrize(
    "body",
    [
        "return {1: 2}.fromkeys((3,))",
        "return dict({1: 2}, x=3)",
        "return dict([(1, 2)], x=3)",
        "return dict(x=iter(t))",
        "return dict.fromkeys((1, 2), iter(t))",
        "return dict(Pair((1, 2), (3, 4)))",
        "return {1: 2} == {1: 2}",
        "return {1: 2}.items() == {1: 2}.items()",
        "return {x: 1 for x in (a, a)}",
        "return {i: j for i in range(len(t)) for j in (0, 1)}",
        "d = {};d[a - 2] = 1;return d",
    ],
)
def test_what_has_no_meaning_here_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"needlessly unsafe"}


@pytest.mark.parametrize(
    "body",
    [
        "return {**{1: 2}}",
    ],
)
def test_it_is_refused(tmp_path, body):
    assert kinds(tmp_path, body) == {"refused"}
