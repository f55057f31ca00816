"""Sparse principal components, and how well they approximate each document."""
