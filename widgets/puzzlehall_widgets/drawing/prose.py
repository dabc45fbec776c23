"""Text that users wrote, which may hold words wider than any line."""

from PySide6.QtGui import QFont

from puzzlehall_widgets.drawing.canvas import Frame
from puzzlehall_widgets.look.fonts import REGULAR, text_width


def breakable(
    frame: Frame, text: str, width: float, size: float = 1, weight: QFont.Weight = REGULAR
) -> str:
    """The text with a line break wherever one word alone would overrun the width."""
    pixels = frame.pixels(size)

    def broken(word: str) -> str:
        if text_width(word, pixels, weight) <= width:
            return word
        lines = [""]
        for letter in word:
            if lines[-1] and text_width(lines[-1] + letter, pixels, weight) > width:
                lines.append("")
            lines[-1] += letter
        return "\n".join(lines)

    return " ".join(map(broken, text.split(" ")))
