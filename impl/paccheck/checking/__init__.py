"""`pacspec check`: the search for an instance on which somebody's learner is not PAC.

A learner file reaches its verdict through these modules, in this order:

1. `api.check` loads the file in `paccheck.sandbox`.
2. `stages` turns the cases and traps of
   `paclearn.challenges` into `attempts`: instances, whose draws may have `conditions`.
3. `runner` runs the learner once on an attempt. The definition itself scores these `trials`.
4. `search` repeats an attempt that failed, makes it small (`shrinking`), and confirms it with the
   statistical test in `evidence`. Only that test can say that a learner is not PAC.
5. `verdicts` and `counterexamples` say what was found, `causes` guesses why, and `saved` stores it.

A learner is also refuted, with no statistics, if it lacks a required property (`properties`), is
over budget on a tiny instance, or is in a file that does not load.
"""
