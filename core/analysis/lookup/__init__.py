"""From a query or a name to text: matches, ranked documents, articles and highlights."""
