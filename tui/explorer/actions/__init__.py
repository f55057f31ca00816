"""What the keys do. Each action takes the main screen, and `table.py` gives it its key."""
