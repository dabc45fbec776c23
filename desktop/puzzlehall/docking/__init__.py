"""The panels in their docks and tabs."""
