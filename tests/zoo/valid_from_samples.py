"""PAC learners that are handed a sample, of the textbook's size."""

import numpy as np


def learn(X, y):
    """It is elimination for conjunctions, by columns."""
    positives = X[y == 1]
    ones, zeros = (positives == 1).all(axis=0), (positives == 0).all(axis=0)
    return lambda x: bool(np.asarray(x)[ones].all() and not np.asarray(x)[zeros].any())


class TightestFit:
    """It is the tightest fit for rectangles, as an estimator."""

    def fit(self, X, y):
        self.low = X[y == 1].min(axis=0, initial=np.inf)
        self.high = X[y == 1].max(axis=0, initial=-np.inf)
        return self

    def predict(self, X):
        return ((self.low <= X) & (self.high >= X)).all(axis=1).astype(int)
