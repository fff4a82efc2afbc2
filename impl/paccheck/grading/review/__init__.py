"""Marking by a person: review.csv, which takes the marks, and review.html, with the work."""
