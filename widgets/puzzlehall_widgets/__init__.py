"""The panel, controls, charts, theme and stages of Puzzle Hall."""
