"""Keywords and contrasts: least squares on a few terms."""
