"""The lectures' asides

The observations, examples and side definitions of both texts, in the order of the notes.
"""

import itertools
from dataclasses import replace
from fractions import Fraction

import sympy

from paclearn import PROBLEMS, elimination, tightest_fit
from pacproofs.boolean import conjunctions
from pacproofs.boolean.conjunctions import ELIMINATION
from pacproofs.boolean.eliminators import code_keeps_the_survivors
from pacproofs.foundations.elimination import survivors
from pacproofs.foundations.measure import (
    IS_DISTRIBUTION,
    MASS,
    extremes,
    monotone,
    obeys_kolmogorov,
    union_bound,
)
from pacproofs.foundations.sampling import only_the_sample_matters
from pacproofs.foundations.terms import terms_unfold
from pacproofs.foundations.ties import DEFINITION
from pacproofs.framework.claims import NOTES, SLIDES, checked, proved, require
from pacproofs.framework.lemmas import equal_sets, lemma, together
from pacproofs.remarks import constructions as built
from pacspec import (
    CONJUNCTIONS,
    DNF,
    FINAL,
    RECTANGLES,
    TAKE_1,
    THREE_CNF,
    THREE_TERM_DNF,
    Bound,
    Conjunction,
    Cube,
    ExampleOracle,
    FiniteDistribution,
    Instance,
    Rectangle,
    StreamingLearner,
    Toss,
    UniformBox,
    error,
)
from pacspec.bounds import DELTA, EPSILON, TEXTBOOK, K
from pacspec.logic.classes import literal, literals, term
from pacspec.logic.formulas import for_all, implies, within
from pacspec.logic.kernel import Theorem, define, define_by_recursion, induct, prove
from pacspec.logic.origins import described
from pacspec.logic.pac import differ
from pacspec.logic.vocabulary import D, S, c, h, i, j, m, n, x, xs, ys

SQUARE, X1 = Rectangle(0, 1, 0, 1), Conjunction.of(1)
SLIDE = f'{SLIDES}, "Proof of learnability of CONJUNCTIONS"'
SKEWED = FiniteDistribution({(1, 1): "0.899", (1, 0): "0.101"})


@proved("one-sided-error", source=f"{NOTES}, §2 and §4; {SLIDE}")
@lemma
def one_sided_error_is_missed_mass() -> Theorem:
    """The error of a hypothesis that lies inside its target is the mass of what it leaves out."""
    missed, wrong = MASS.minus(c, h), differ(h, c)
    return prove(
        implies(
            IS_DISTRIBUTION,
            for_all(x, h(x), c(x)),
            (D(wrong) == D(missed)) & (D(wrong) == D(c) - D(h)),
        ),
        obeys_kolmogorov(MASS)(T=c, A=h, B=missed),
        obeys_kolmogorov(MASS)(T=c, A=h, B=wrong),
        MASS.minus,
        differ,
    )


@checked("same-distribution", "witness", source=f"{NOTES}, §2 and §3", code=[error])
def same_distribution() -> str:
    """Training and test distributions must agree: a fit with no error under one can be always
    wrong under another.
    """
    seen, unseen = (0, 0), (1, 1)
    fit = tightest_fit.fit([(seen, SQUARE(seen))])
    errors = [error(fit, SQUARE, FiniteDistribution({point: 1})) for point in (seen, unseen)]
    require(errors == [0, 1], f"the errors are {errors}")
    return f"error {errors[0]} in training and {errors[1]} in the test"


@checked("missed-strip", "witness", source=f"{NOTES}, §2, Figure 1", code=[error])
def missed_strip() -> str:
    """A sample that hits three of the four strips can leave an error above ε."""
    epsilon, uniform = Fraction(1, 10), UniformBox((0, 1), (0, 1))
    near, far = epsilon / 4, 1 - epsilon / 4
    points = [(Fraction(0), 0), (Fraction(1, 2), 1)]
    cuts = {"right": near}, {"left": far}, {"top": near}, {"bottom": far}
    strips = [replace(SQUARE, **cut) for cut in cuts]
    require(all(built.mass(each, uniform) == near for each in strips), "a strip's mass is not ε/4")
    hit = sum(any(map(strip, points)) for strip in strips)
    found = built.exact_error(tightest_fit.fit((x, SQUARE(x)) for x in points), SQUARE, uniform)
    require(hit == 3 and found > epsilon, f"{hit} strips are hit, and the error is {found}")
    return f"{hit} strips hit, error {found}, ε = {epsilon}"


@checked("bound-monotone", "symbolic", source=f"{NOTES}, §2")
def bound_monotone() -> str:
    """The textbook's bound grows as ε or δ shrinks."""
    gap = sympy.Symbol("gap", positive=True)
    for parameter in (EPSILON, DELTA):
        slope = TEXTBOOK.diff(parameter).subs(K, DELTA * (1 + gap))
        require(slope.is_negative, f"its slope in {parameter} is {slope}")
    return "all ε > 0 and k > δ > 0"


@checked("natural-logarithm", "witness", source=f"{NOTES}, §2 and §4", code=[Bound])
def natural_logarithm() -> str:
    """The texts' log must not be read in base 10: elimination would then break the guarantee."""
    distribution = FiniteDistribution({(1,): "0.899", (0,): "0.101"})
    instance = Instance(CONJUNCTIONS, Conjunction(), distribution, epsilon="0.1", delta="1e-6")
    decimal = replace(PROBLEMS["conjunctions"].bounds[0], formula=TEXTBOOK / sympy.log(10))
    hasty = replace(elimination, sample_size=decimal.sample_size)
    good, bad = TAKE_1(elimination, instance), TAKE_1(hasty, instance)
    require(good.holds is True and bad.holds is False, f"base e {good}; base 10 {bad}")
    return f"n = 1, ε = {instance.epsilon}; base 10 {bad}"


@proved(
    "learner-sees-only-examples",
    source=f'{NOTES}, §3; {SLIDES}, "Understanding the definition"',
    ties=DEFINITION,
)
def learner_sees_only_examples() -> Theorem:
    """On the same inputs and coins, any learner answers alike for two targets that agree on its
    draws.
    """
    return only_the_sample_matters()


@checked(
    "example-oracle",
    "sampled",
    source=f'{NOTES}, §3; {SLIDES}, "Binary classification Setting" and "Attempt 1"',
    code=[ExampleOracle],
)
def example_oracle() -> str:
    """EX(c, D) gives points of D's support labelled by c, and a learner's calls are its m."""
    target, (epsilon, delta) = Conjunction.of(2), (Fraction(1, 4), Fraction(1, 4))
    oracle, expected = ExampleOracle(target, SKEWED), {(x, target(x)) for x in SKEWED.atoms()}
    elimination(oracle, 2, epsilon, delta)
    m = oracle.calls
    require(m == elimination.sample_size(2, epsilon, delta), f"{m} calls were counted")
    require({oracle() for _ in range(200)} == expected, "the examples are not the labelled support")
    return f"{oracle.calls} draws"


@checked(
    "two-sources-of-chance",
    "witness",
    source=f'{NOTES}, §3.1; {SLIDES}, "Learning Algorithm"',
    code=[Toss],
)
def two_sources_of_chance() -> str:
    """δ covers the examples and the learner's coins together: a sound learner fails now and then
    by its draws, and one that gives up on two heads fails a quarter of its other runs too.
    """
    instance = Instance(CONJUNCTIONS, X1, SKEWED, epsilon="0.1", delta="0.2")
    half, false = Fraction(1, 2), Conjunction.of(1, -1)
    fickle = replace(
        elimination,
        finish=lambda kept, n: Toss(half, Toss(half, false, Conjunction(kept)), Conjunction(kept)),
    )
    m = elimination.sample_size(2, instance.epsilon, instance.delta)
    unlucky = sum(weight**m for weight in SKEWED.atoms().values())
    sound, joint = TAKE_1(elimination, instance), TAKE_1(fickle, instance)
    require(sound.holds and sound.failure_probability == unlucky, f"without coins it {sound}")
    require(joint.failure_probability == unlucky + (1 - unlucky) / 4, f"with coins it {joint}")
    return f"m = {m}, exact probabilities"


@checked("corner-scheme", "exhaustive", source=f'{SLIDES}, "Attempt 2"', code=[built.from_corners])
def corner_scheme() -> str:
    """Two corners write the rectangle between them in four numbers, as our scheme does."""
    grid, count = list(itertools.product(range(3), repeat=2)), 0
    for low, high in itertools.product(grid, repeat=2):
        rectangle, count = built.from_corners(low, high), count + 1
        between = [x for x in grid if all(low[i] <= x[i] <= high[i] for i in (0, 1))]
        require(list(filter(rectangle, grid)) == between, f"{low}, {high} give {rectangle}")
        if between:
            require(tightest_fit.fit([(low, 1), (high, 1)]) == rectangle, f"{rectangle} is loose")
            require(RECTANGLES.size(rectangle, 2).size == len(low + high), f"size of {rectangle}")
    return f"the {count} pairs of corners on a 3 × 3 grid"


@checked("scheme-changes-size", "witness", source=f'{NOTES}, §3.2; {SLIDES}, "Attempt 2"')
def scheme_changes_size() -> str:
    """One function has different sizes in two schemes."""
    formula = DNF([Conjunction.of(1, 2), Conjunction.of(3, 4)])
    short, long = THREE_TERM_DNF.size(formula, 4), THREE_CNF.size(formula, 4)
    require(short.exact and long.exact and short.size < long.size, f"{short} against {long}")
    return f"{formula}: {short.size} literals as a 3-term DNF, {long.size} as a 3-CNF"


@checked(
    "instance-size", "witness", source=f'{NOTES}, §3.2; {SLIDES}, "Attempt 2"', code=[built.image]
)
def instance_size() -> str:
    """An instance's size is its number of coordinates: 100 bits for a 10 × 10 black and white
    picture, and three numbers a pixel in colour.
    """
    plain, colour = built.image(10, [1]), built.image(10, [0.5, 0.25, 1])
    require(plain in Cube(100) and plain not in Cube(99), "the picture is not in X₁₀₀ alone")
    require(len(colour) == 3 * len(plain), f"a colour picture has {len(colour)} numbers")
    return f"10 × 10 pixels: {len(plain)} bits, or {len(colour)} numbers"


@proved("elimination-ignores-negatives", source=f"{NOTES}, §4")
@lemma
def negatives_change_nothing() -> Theorem:
    """A negative example leaves elimination's hypothesis as it was."""
    before, after = (survivors(literals(), xs, ys, each) for each in (m, m + 1))
    same = equal_sets(before, after, survivors, given=~ys(m))
    computed, following = code_keeps_the_survivors(ELIMINATION), ELIMINATION.fit()(n, xs, ys, m + 1)
    goal = implies(n >= 1, m >= 0, ~ys(m), following == ELIMINATION.result)
    return conjunctions.PROOF.about_its_fit(prove(goal, same, computed, computed(m=m + 1)))


@proved("rejecting-literal-not-in-target", source=f"{NOTES}, §4")
@lemma
def a_targets_literals_reject_no_positive() -> Theorem:
    """If p(ℓ) = P[c(x) = 1 ∧ ℓ(x) = 0] is positive, then ℓ is no literal of c."""
    rejected = MASS.minus(term(n, S), literal(i))
    empty = prove(implies(within(i, 2 * n), S(i), ~rejected(x)), terms_unfold(), MASS.minus)
    return prove(
        implies(IS_DISTRIBUTION, within(i, 2 * n), D(rejected) > 0, ~S(i)),
        empty.for_all(x),
        extremes(MASS)(A=rejected),
    )


@proved("error-sum", source=f"{NOTES}, §4; {SLIDE}")
@lemma
def each_mistake_has_a_literal() -> Theorem:
    """A conjunction that implies the target has error at most the sum, over its literals ℓ, of
    P[c(x) = 1 ∧ ℓ(x) = 0].
    """
    rejected = define("rejected_by", [c, S, i], S(i) & c(x) & ~literal(i)(x), at=[x])
    """The positive points of the target c at which literal i is false, if that literal is in S, and
    otherwise the empty set.
    """
    rejections = define("rejected_by_each", [c, S], rejected(c, S, i), at=[i])
    """For each literal of the set S, the positive points of the target c at which it is false."""
    family, hypothesis = rejections(c, S), term(n, S)
    cover, inside = MASS.union(family, 2 * n), for_all(x, hypothesis(x), c(x))
    covered = prove(
        implies(inside, differ(hypothesis, c)(x), cover(x)),
        terms_unfold(),
        MASS.union.definition(family=family, k=2 * n),
        rejections,
        rejected,
        differ,
    )
    return prove(
        implies(
            IS_DISTRIBUTION,
            n >= 1,
            inside,
            D(differ(hypothesis, c)) <= MASS.total(D, family, 2 * n),
        ),
        covered.for_all(x),
        monotone(MASS)(A=differ(hypothesis, c), B=cover),
        union_bound(MASS)(family=family, k=2 * n),
    )


@proved("slides-elimination", source=SLIDE)
@lemma
def two_sets_are_the_kept_literals() -> Theorem:
    """The slides' algorithm on two sets P and N keeps the same literals as ours."""
    theorems = []
    for name, bit in (("in_P", 0), ("in_N", 1)):
        member = define_by_recursion(
            name,
            [n, xs, ys, i],
            m,
            base=within(i, n),
            step=lambda previous, bit=bit: previous(n, xs, ys, i) & ~(ys(m) & (xs(m)(i) == bit)),  # type: ignore[misc]
        )
        described(
            member,
            f"Variable i is still in the set {name[-1]} of the slides' algorithm after m"
            f" examples: no positive example has had the bit {bit} there.",
        )
        number = 2 * i + 1 if bit else 2 * i
        kept = within(i, n) & survivors(literals(), xs, ys, m)(number)
        are_bits = for_all(j, (xs(j)(i) == 0) | (xs(j)(i) == 1))
        theorem = induct(
            m,
            implies(are_bits, member(n, xs, ys, i, m) == kept),
            member.definition,
            *(survivors.definition(features=literals(), i=number, m=each) for each in (m, m + 1)),
            conjunctions.features_are_literals()(i=number, x=xs(m)),
        )
        theorems.append(theorem)
    return conjunctions.PROOF.about_its_fit(
        together(*theorems, code_keeps_the_survivors(ELIMINATION))
    )


@checked(
    "deferred-learning",
    "witness",
    source=f'{NOTES}, Remark 9; {SLIDES}, "Understanding the definition"',
    code=[built.deferring, StreamingLearner],
)
def deferred_learning() -> str:
    """With no limit on evaluation, a learner need do nothing but store its sample: it fails
    exactly as often as the learner that its hypothesis runs.
    """
    instance = Instance(CONJUNCTIONS, X1, SKEWED, epsilon="0.1", delta="0.2")
    idle, real = FINAL(built.deferring(elimination), instance), FINAL(elimination, instance)
    require(idle.holds and idle == real, f"deferred, it {idle}; at once, it {real}")
    return "one instance, exact probabilities"
