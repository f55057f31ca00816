"""Documents like some examples: one passage, or all the documents of a topic."""
