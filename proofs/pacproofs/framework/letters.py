"""What the letters of a formula stand for, in words.

A quantifier renames its letters, so a letter is known by its name and its sort.
"""

from pacspec.logic import BOOL, INT, REAL, Variable, pac, vocabulary
from pacspec.logic.terms import Sort

_CONVENTIONS = {
    vocabulary.c: "c is a concept: the set of the points that it labels 1. In a statement about"
    " learning it is the target, which the learner is never shown.",
    vocabulary.h: "h is a hypothesis: the set of the points that it labels 1.",
    vocabulary.D: "D gives each set of points a weight. Where it is a distribution, D(A) is the"
    " chance that a point drawn from it lies in A.",
    vocabulary.omega: "ω is an outcome, which settles all that is random in a run: an endless"
    " sequence of drawn points, and the learner's coins.",
    vocabulary.epsilon: "ε is a real number. In a statement about learning it is the accuracy"
    " parameter: the error that is allowed.",
    vocabulary.delta: "δ is a real number. In a statement about learning it is the confidence"
    " parameter: the chance of failure that is allowed.",
    vocabulary.n: "n is an integer, usually the number of coordinates or Boolean variables of a"
    " point.",
    vocabulary.m: "m is an integer, usually a number of examples or the length of a list.",
    vocabulary.xs: "xs is a list of points, numbered from 0, such as the points of a sample.",
    vocabulary.ys: "ys is a list of truth values, numbered from 0, such as the labels of a sample.",
    pac.L: "L is a learner: a function from n, a size s, ε, δ, the points and labels of a sample,"
    " and its own coins, to a hypothesis. It is given neither the target nor the distribution.",
    pac.M: "M is a learner's sample size: M(n, s, ε, δ) is the number of examples that it draws"
    " when it is told n, the size s, ε and δ.",
    pac.X: "X is an instance space: X(n) is the set Xₙ of the points of dimension n.",
    pac.C: "C is a concept class: C(n) is the set Cₙ of its concepts over Xₙ.",
    pac.H: "H is a hypothesis class: H(n) is the set Hₙ of its hypotheses over Xₙ.",
    pac.size: "size(n, c) is the size of the concept c over Xₙ: the length of its shortest"
    " representation. Where a statement says nothing more of this function, it holds under every"
    " representation scheme.",
    pac.output: "output(ω) is the hypothesis that a learner returns on the outcome ω.",
}
_BY_NAME = {(each.name, each.sort): sentence for each, sentence in _CONVENTIONS.items()}

_NOUNS = {
    BOOL: ("a truth value", "truth values"),
    INT: ("an integer", "integers"),
    REAL: ("a real number", "real numbers"),
    vocabulary.POINT: ("a point or another sequence of real numbers", "points"),
    vocabulary.OUTCOME: ("an outcome of the draws and the coins", "outcomes"),
    vocabulary.COINS: ("a toss of all the learner's coins", "tosses of the coins"),
    vocabulary.EVENT: ("an event: a set of outcomes", "events"),
}


def sentence_of_letter(variable: Variable) -> str:
    """The textbook's convention for the letter if there is one, and otherwise its kind of value."""
    usual = _BY_NAME.get((variable.name, variable.sort))
    return usual or f"This letter stands for {_noun(variable.sort)}."


def _noun(sort: Sort, *, is_plural: bool = False) -> str:
    if sort in _NOUNS:
        return _NOUNS[sort][is_plural]
    if sort.result is None:
        return f"{'values' if is_plural else 'a value'} of the sort {sort.name}"
    arguments = ", ".join(_noun(each, is_plural=True) for each in sort.arguments)
    results = _noun(sort.result, is_plural=True)
    if sort.result == BOOL and len(sort.arguments) == 1:
        return f"{'sets' if is_plural else 'a set'} of {arguments}"
    if sort.arguments == (INT,):
        return f"{'sequences' if is_plural else 'a sequence'} of {results}"
    return f"{'functions' if is_plural else 'a function'} from ({arguments}) to {results}"
