"""What is on show: the record of a view, and the filter that keeps answers hidden."""
