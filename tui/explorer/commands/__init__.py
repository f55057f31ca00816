"""What the keys do. Each command takes the workbench; `actions` gives it its key."""
