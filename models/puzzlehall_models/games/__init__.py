"""Luck, single games and runs of many games."""
