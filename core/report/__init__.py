"""The report: one HTML file for a reader who has no terminal."""
