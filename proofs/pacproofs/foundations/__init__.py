"""Mathematics that mentions no particular learner: exp, measure, sampling, Occam's razor."""
