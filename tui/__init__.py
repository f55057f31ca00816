"""The terminal faces of Salton: the explorer and the command line."""
