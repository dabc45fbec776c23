"""Word lists: how they are held, and how users' files are read."""
