"""Files and tables in, articles out: `source` finds a corpus and `plan` reads it."""
