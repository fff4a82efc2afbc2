"""What `pytest proofs/` checks. Each claim is one line of the ledger."""
