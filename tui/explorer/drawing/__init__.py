"""Text, charts and colours, fitted to the cells of a terminal."""
