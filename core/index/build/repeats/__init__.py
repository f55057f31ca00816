"""Finds the passages that recur in several articles. docs/counting.md gives the rules."""
