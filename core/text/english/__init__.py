"""English spelling: inflections, and the word tables."""
