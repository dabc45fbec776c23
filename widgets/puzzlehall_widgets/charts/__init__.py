"""The one renderer of all charts, built on pyqtgraph."""
