"""Widgets that know nothing of corpora: frames, lists, dialogs and the line to type in."""
