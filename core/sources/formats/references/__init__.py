"""Exports of bibliographic databases and reference managers."""
