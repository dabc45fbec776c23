"""Lectures: their text, their steps, and what each click shows."""
