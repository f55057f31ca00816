"""The panes that every view shares, and the dispatcher that gets each pane its results."""
