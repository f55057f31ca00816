"""The tags and notes that a user puts on passages and articles."""
