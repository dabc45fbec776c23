"""Lets a control have the events that the rest of its panel leaves unused."""

from PySide6.QtWidgets import QDockWidget, QWidget


def panel_of(widget: QWidget) -> QWidget:
    """The dock that a widget is in, or else its window. Unused keys and drops travel up to it."""
    while (parent := widget.parentWidget()) and not isinstance(widget, QDockWidget):
        if widget.isWindow():
            break
        widget = parent
    return widget
