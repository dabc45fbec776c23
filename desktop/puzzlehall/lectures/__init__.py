"""Preparing a lecture, keeping it safe, and giving it."""
