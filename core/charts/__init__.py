"""Charts of results: `shapes` says what a chart shows, and `svg` draws it with Matplotlib."""
