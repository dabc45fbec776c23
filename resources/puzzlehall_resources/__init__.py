"""Fonts and icons."""

from pathlib import Path

FOLDER = Path(__file__).parent
