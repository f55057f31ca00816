"""Builds, stores and opens the memory-mapped index."""
