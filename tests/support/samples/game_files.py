"""A small game file, and one that uses every key of the format."""

from pathlib import Path

LAMPLIGHTERS_PATH = Path(__file__).with_name("lamplighters.toml")
LAMPLIGHTERS = LAMPLIGHTERS_PATH.read_text(encoding="utf-8")
EVERY_KEY = Path(__file__).with_name("every_key.toml").read_text(encoding="utf-8")
BLANKS = Path(__file__).with_name("blanks.toml").read_text(encoding="utf-8")


def game_file(body, top=""):
    """A whole file with these sections. `top` has any more keys that go before them."""
    return f'format = 1\ntitle = "Trial"\n{top}\n{body}'
