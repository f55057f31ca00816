"""One module for each analysis, with its command, its presenter and perhaps a table view.

`tui/registry.py` finds the modules, so a new one is listed nowhere. Help and the first paint
import them all: name result classes under `TYPE_CHECKING`, and reach the engine as `core.Corpus`.
"""
