"""What several of the lectures' results need beyond their theorems, as `needs=` takes it."""

EFFICIENCY = {"learners-efficient": "The learner is efficient: it takes polynomially many steps."}
CONJUNCTIONS_SIZE = {
    "conjunctions-size": "A conjunction has size at most 2n, so the running time need "
    "not mention size(c)."
}
EXP_STEP = {"exp-inequality": "The step 1 − x ≤ e^(−x), which the proof takes as an axiom."}
SIMULATED_ORACLE = {
    "simulated-oracle": "The notes run the learner of conjunctions on a simulated "
    "oracle EX(c′, D′). That gives the hypothesis of our learner of 3-CNF."
}
