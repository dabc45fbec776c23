"""What stages are made of: a canvas, a timeline, and a few shared shapes."""
