"""Fonts, icons, word lists and lectures."""

from pathlib import Path

FOLDER = Path(__file__).parent
SHIPPED_LECTURES = {
    name: FOLDER / "lectures" / f"{name}.toml" for name in ("chance", "strategy", "search")
}
ICON = FOLDER / "icons" / "puzzlehall.svg"
