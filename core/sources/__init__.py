"""Files and tables in, articles out: `source` finds a corpus and `planning` reads it."""
