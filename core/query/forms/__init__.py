"""The forms of a word that a query looks for: economy, economies, economic."""
