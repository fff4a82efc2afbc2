"""Somebody's learner, made ready to run: a callable in this process, a file in another."""

from paccheck.subjects.opening import open_subject, split_name
from paccheck.subjects.shapes import Shape

__all__ = ["Shape", "open_subject", "split_name"]
