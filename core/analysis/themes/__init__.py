"""Themes: sparse PCA seeds them, every document is assigned, and AIHT names them."""
