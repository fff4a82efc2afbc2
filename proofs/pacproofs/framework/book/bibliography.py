"""The works that our claims cite, and the sections of the two lectures."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from pacproofs.framework.claims import NOTES, SLIDES


class Section(NamedTuple):
    """A source cites the section by any of its `names`: its own, or that of something in it."""

    title: str
    names: tuple[str, ...]


class LooseWording(NamedTuple):
    """A place where a text needs only the right reading. No check backs such a remark."""

    where: str
    printed: str
    read: str


@dataclass(frozen=True)
class Work:
    """`published` says where and when. `short` stands for a lecture where it is cited often."""

    authors: str
    title: str
    published: str
    short: str = ""
    sections: tuple[Section, ...] = ()
    loose_wording: tuple[LooseWording, ...] = ()

    def cited_in(self, source: str) -> re.Match[str] | None:
        """A lecture is cited by its title. Other titles may be anybody's, so need an author too."""
        surname = re.split(", | and ", self.authors)[0].rpartition(" ")[2]
        author = "^" if self.sections else rf"\b{re.escape(surname)}\b.*"
        return re.search(rf'{author}{re.escape(self.title)}"?( \(\d+\))?(?=,|$)', source)


def _slide(title: str) -> Section:
    return Section(title, (title,))


_NOTES = Work(
    "Varun Kanade",
    NOTES,
    "Lecture 1 of Computational Learning Theory, University of Oxford, Hilary Term 2018",
    short="The notes",
    sections=(
        Section("§1 What is computational learning theory?", ("§1",)),
        Section("§2 A Rectangle Learning Game", ("§2", "Figure 1", "footnote 3")),
        Section("§3 Probably Approximately Correct (PAC) Learning", ("§3",)),
        Section("§3.1 PAC Learning: Take I", ("§3.1", "Definition 1", "Theorem 2")),
        Section("§3.2 PAC Learning: Take II", ("§3.2", "Definition 3", "Figure 2")),
        Section("§4 Learning Conjunctions", ("§4", "Theorem 4")),
        Section("§5 Hardness of Learning 3-term DNF", ("§5", "Theorem 5")),
        Section(
            "§5.1 Reducing Graph 3-Colouring to PAC (Take II) Learning 3-term DNF",
            ("§5.1", "Figure 3"),
        ),
        Section("§6 Learning 3-CNF", ("§6", "Theorem 6")),
        Section("§7 PAC Learning", ("§7", "Definition 7", "Definition 8", "Remark 9")),
    ),
    loose_wording=(
        LooseWording("§4", "p(z) in the definition of a bad literal", "p(ℓ)"),
        LooseWording("§5", "A(x) in the definition of RP", "A(π)"),
        LooseWording(
            "§5 and §7",
            "a proper learner of 3-term DNF would give RP = NP",
            "an efficient one would, as Theorem 5 says; with unlimited time "
            "`paclearn.proper_dnf.sat_learner` will do",
        ),
    ),
)

_SLIDES = Work(
    "",
    SLIDES,
    "Slides on PAC learning. Our copy names no author and no year",
    short="The slides",
    sections=(
        _slide("Binary classification Setting"),
        _slide("Learning Algorithm"),
        _slide("Attempt 1"),
        _slide("Understanding the definition"),
        _slide("Learning Axis-Aligned Rectangles"),
        _slide("Attempt 2"),
        _slide("Attempt II"),
        _slide("Learning CONJUNCTIONS"),
        _slide("Proof of learnability of CONJUNCTIONS"),
    ),
    loose_wording=(
        LooseWording(
            "the proof for conjunctions",
            "a bound on the chance that ℓ survives",
            "for a bad ℓ only",
        ),
    ),
)

WORKS = (
    _NOTES,
    _SLIDES,
    Work(
        "Teodoro Alamo, Roberto Tempo and Amalia Luque",
        "On the sample complexity of probabilistic analysis and design methods",
        "In Perspectives in Mathematical System Theory, Control, and Signal Processing, 2010",
    ),
    Work(
        "Dana Angluin and Philip Laird", "Learning from Noisy Examples", "Machine Learning 2, 1988"
    ),
    Work(
        "Anselm Blumer, Andrzej Ehrenfeucht, David Haussler and Manfred Warmuth",
        "Learnability and the Vapnik-Chervonenkis Dimension",
        "Journal of the ACM 36, 1989",
    ),
    Work(
        "Marco Campi and Simone Garatti",
        "The exact feasibility of randomized solutions of uncertain convex programs",
        "SIAM Journal on Optimization 19, 2008",
    ),
    Work(
        "Andrzej Ehrenfeucht, David Haussler, Michael Kearns and Leslie Valiant",
        "A General Lower Bound on the Number of Examples Needed for Learning",
        "Information and Computation 82, 1989",
    ),
    Work(
        "Wassily Hoeffding",
        "Probability inequalities for sums of bounded random variables",
        "Journal of the American Statistical Association 58, 1963",
    ),
    Work(
        "Michael Kearns",
        "Efficient Noise-Tolerant Learning from Statistical Queries",
        "Journal of the ACM 45, 1998",
    ),
    Work(
        "Michael Kearns and Umesh Vazirani",
        "An Introduction to Computational Learning Theory",
        "MIT Press, 1994",
    ),
    Work(
        "Nick Littlestone",
        "Learning Quickly When Irrelevant Attributes Abound",
        "Machine Learning 2, 1988",
    ),
    Work("Tom Mitchell", "Machine Learning", "McGraw-Hill, 1997"),
    Work(
        "Norbert Sauer",
        "On the Density of Families of Sets",
        "Journal of Combinatorial Theory, Series A 13, 1972",
    ),
)
