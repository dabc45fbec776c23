"""Charts, stages and panels as files."""
