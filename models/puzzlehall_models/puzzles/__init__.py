"""One module or package per puzzle. The catalogue finds whatever is put here."""
