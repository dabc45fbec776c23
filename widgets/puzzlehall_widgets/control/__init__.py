"""The owner of a running experiment: its clock, its simulation, its undo and its commands."""
