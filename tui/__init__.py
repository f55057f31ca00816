"""Salton's two terminal interfaces: the explorer and the command line."""
