"""Answers that take a search: its numbered steps, and the process that runs them."""
