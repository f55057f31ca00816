"""Paragraphs, words, stop words and stems."""
