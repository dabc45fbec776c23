"""How a puzzle declares its parameters, and how typed values are read."""
