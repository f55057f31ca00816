"""Rows and cells, and which columns hold the text, title, date and id."""
