"""From the text of a query to its documents and word forms."""
