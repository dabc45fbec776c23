"""Charts as plain data: roles instead of colours, and no drawing."""
