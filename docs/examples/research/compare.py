"""Judge one learner, on one instance, by the usual definition and by ours."""

from cautious import CAUTIOUS
from pruning import learn

from pacspec import CONJUNCTIONS, FINAL, Conjunction, FiniteDistribution, Instance

target = Conjunction.of(1)  # x1
distribution = FiniteDistribution({(1,): "0.99", (0,): "0.01"})
instance = Instance(CONJUNCTIONS, target, distribution, epsilon="0.1", delta="0.1")

print("final:   ", FINAL(learn, instance))
print("cautious:", CAUTIOUS(learn, instance))
