"""A project: a TOML file that holds a study's sources, reading options, words and concepts."""
