"""One control for each kind of parameter, in a module named after that kind."""
