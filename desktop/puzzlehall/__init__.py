"""Puzzle Hall: the command line, the main window and files on disk."""

__version__ = "0.1.0"
