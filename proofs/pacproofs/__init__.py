"""Machine-checked proofs about the learners of `paclearn`. Run `pytest --pyargs pacproofs`."""
