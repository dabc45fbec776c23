"""Where the puzzles come from."""


def nalebuff(number: int) -> str:
    return (
        "Barry Nalebuff, “Puzzles: Choose a Curtain, Duel-ity, Two Point Conversions, and More”, "
        f"Journal of Economic Perspectives 1(1), 1987, puzzle {number}."
    )


def derived_here(number: int) -> str:
    return f"{nalebuff(number)} The column gives no answer; this one is derived here."
