"""A proof as a reader follows it: a few main steps in the order of use, and the rest folded away.

A lemma is routine if several others use it as a tool, if it is bookkeeping that any proof about
code has, or if it has no sentence of its own. The main steps are taken from the theorem
downwards, always the lemma next that has most of the other work beneath it. A lemma that
a main step restates is folded beneath that step.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from graphlib import TopologicalSorter
from typing import Any

MOST_STEPS = 12
"""About what a textbook's proof of two pages has."""

FEWEST_STEPS = 5
"""Below this many, a lemma with no work beneath it is a main step too."""

LEAST_ARITHMETIC = 3
"""A lemma about numbers alone, with fewer lemmas of its own, is a rule such as ln 1 = 0."""

USERS_OF_A_TOOL = 3
"""A lemma that this many others of the proof use is a tool."""

DISCOUNT = 0.7
"""What a lemma counts for beside its user, so that the steps do not follow one branch only."""

Record = dict[str, Any]


def outline(uses: Sequence[str], steps: Mapping[str, Record]) -> list[Record]:
    """Each main step, with the earlier ones that it uses and the lemmas that it first needs.

    The last has the empty key, and is the theorem itself, which `uses` those steps directly.
    """
    lemmas = {key: step for key, step in steps.items() if step["kind"] == "lemma"}
    edges = {key: step["uses"] for key, step in lemmas.items()} | {"": uses}
    edges = {key: [each for each in used if each in lemmas] for key, used in edges.items()}
    restated: set[str] = set()
    main = _main_steps(edges, lemmas, restated)
    while more := _restated(main, lemmas, restated):
        restated |= more
        main = _main_steps(edges, lemmas, restated)
    order = [key for key in _in_order_of_use(edges, "", set()) if key in main]
    placed, found = set(main), []
    for key in order:
        beneath = _in_order_of_use(edges, key, main - {key})[:-1]
        reached = {each for user in (*beneath, key) for each in edges[user]}
        numbers = [number for number, each in enumerate(order, 1) if each in reached]
        folded = [each for each in beneath if each not in placed]
        found.append({"key": key, "uses": numbers, "folded": folded})
        placed.update(folded)
    return found


def _restated(main: set[str], lemmas: Mapping[str, Record], known: set[str]) -> set[str]:
    """The further lemmas that a main step says again, directly or through the `known` ones."""
    names = {name for key in (main | known) - {""} for name in lemmas[key].get("restates", ())}
    return {key for key, x in lemmas.items() if names and _family(x) in names} - known


def _family(lemma: Record) -> str:
    """Its name without its arguments."""
    return str(lemma["name"].partition("(")[0])


def _main_steps(
    edges: Mapping[str, Sequence[str]], lemmas: Mapping[str, Record], restated: set[str]
) -> set[str]:
    users = Counter(each for used in edges.values() for each in used)
    sentences = {key: "" if x["is_bookkeeping"] else x["summary"] for key, x in lemmas.items()}
    sentences |= dict.fromkeys(restated, "")
    work: dict[str, set[str]] = {}
    for key in TopologicalSorter(edges).static_order():
        is_tool = users[key] >= USERS_OF_A_TOOL
        work[key] = set() if is_tool else {key}.union(*(work[each] for each in edges[key]))
    main, said, offered = {""}, {""}, dict.fromkeys(edges[""], 1.0)
    while offered and len(main) <= MOST_STEPS:
        key = max(offered, key=lambda each: offered[each] * len(work[each]))
        weight, is_new = offered.pop(key), sentences[key] not in said
        least = LEAST_ARITHMETIC if lemmas[key]["is_arithmetic"] else 0 if key in edges[""] else 2
        if is_new and (len(work[key]) >= least or len(main) <= FEWEST_STEPS):
            main.add(key)
            said.add(sentences[key])
        if key in main or not sentences[key]:
            below = (each for each in edges[key] if each not in main)
            offered |= {each: max(weight * DISCOUNT, offered.get(each, 0)) for each in below}
    return main


def _in_order_of_use(edges: Mapping[str, Sequence[str]], root: str, skipped: set[str]) -> list[str]:
    """Each lemma after those that it uses, and the root last."""
    order, seen, path = [], {root, *skipped}, [(root, iter(edges[root]))]
    while path:
        used = next((each for each in path[-1][1] if each not in seen), None)
        if used is None:
            order.append(path.pop()[0])
        else:
            seen.add(used)
            path.append((used, iter(edges[used])))
    return order
