"""Finds the passages that recur in several articles. docs/methods.md gives the rules."""
