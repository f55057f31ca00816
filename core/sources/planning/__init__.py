"""Cuts a source into parts, each of which reads itself as a batch of articles."""
