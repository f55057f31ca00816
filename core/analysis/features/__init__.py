"""The matrix as the solvers see it: some of its rows, weighted, with merged words as one."""
