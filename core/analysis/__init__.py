"""Questions put to an index, and their frozen answers."""
