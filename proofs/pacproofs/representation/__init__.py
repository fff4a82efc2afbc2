"""Strings of each representation scheme, listed without its minimiser."""
