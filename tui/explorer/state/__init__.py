"""What the user is exploring, as an immutable value, with its history and its storage."""
