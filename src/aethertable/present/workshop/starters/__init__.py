"""The small files from which a new game can start."""

from importlib.resources import files

STARTERS = {
    "blank": ("Nothing", "An empty sheet, and no moves yet."),
    "roll-under": ("Roll under", "Roll a d20, and try not to pass your ability."),
    "2d6": ("2d6", "Add a stat. Ten is a success, and seven has a price."),
    "pool": ("A pool of dice", "Roll a die for each dot, and keep the highest."),
}
"""The title of each, and a sentence about it."""


def starter_text(key: str) -> str:
    return (files(__package__) / f"{key}.toml").read_text(encoding="utf-8")
