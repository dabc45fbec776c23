"""Makes the English list from Debian's scowl package: python3 tests/english/rebuild.py"""

import re
import shutil
from pathlib import Path

HERE = Path(__file__).parent
TARGET = HERE.parents[1] / "resources/puzzlehall_resources/words"
SCOWL, LICENCE = Path("/usr/share/dict/scowl"), Path("/usr/share/doc/scowl/copyright")
WEIGHTS = {35: 1, 20: 4, 10: 16}  # by level: the lower, the commoner
# These only look like inflections of what is left out.
INNOCENT = {"butter", "butters", "buttes", "gaily", "hoed", "hoes", "holy", "luster", "prickly"}
INNOCENT |= {"pimply", "titter", "titters"}


def inflections(word):
    stem = re.sub("e$", "", re.sub("y$", "i", word))
    endings = "es", "ed", "ing", "er", "ers", "est", "ly"
    yield from (word, word + "s", word + "ly", word + "ing")
    yield from (start + ending for start in (stem, word + word[-1]) for ending in endings)


def left_out():
    """A pattern that matches every word that is not to be shown."""
    entries = re.sub("#.*", "", (HERE / "left-out.txt").read_text("utf-8")).split()
    stems = [entry.replace("*", ".*") for entry in entries if "*" in entry]
    forms = {form for entry in entries if "*" not in entry for form in inflections(entry)}
    return re.compile("|".join([*stems, *sorted(forms - INNOCENT)]))


if __name__ == "__main__":
    unwanted = left_out()
    weights = {
        word: weight
        for level, weight in WEIGHTS.items()
        for spelling in ("english", "american")
        for word in (SCOWL / f"{spelling}-words.{level}").read_text("utf-8").split()
        if re.fullmatch("[a-z]{2,}", word) and not unwanted.fullmatch(word)
    }
    lines = (f"{word},{weight}\n" for word, weight in sorted(weights.items()))
    (TARGET / "english.txt").write_text("".join(lines), "utf-8")
    shutil.copyfile(LICENCE, TARGET / "english-LICENSE.txt")
    print(f"{len(weights):,} words")
