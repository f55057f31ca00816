"""New, rising and falling terms."""
