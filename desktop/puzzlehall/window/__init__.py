"""The main window: docks, menus and what is remembered between launches."""
