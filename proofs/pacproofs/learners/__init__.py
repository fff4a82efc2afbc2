"""The shipped learners as terms, and the theorems about them."""
