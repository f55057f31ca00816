"""Salton beside its peers, on one input in one run: `python -m benchmarks.speed CORPUS`."""
