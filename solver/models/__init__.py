"""The neural solvers. Each takes a batch of read problems and gives a beam of trees for each."""
