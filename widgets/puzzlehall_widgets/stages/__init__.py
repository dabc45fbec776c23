"""One module or package per puzzle, named by its id."""
