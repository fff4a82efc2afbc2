"""Judging other people's work: file readers and the `pacspec` command."""
