"""Write docs/games/ from the rules reference that the product itself shows."""

from pathlib import Path

from aethertable.engine.model.options import help_of, options_of
from aethertable.games import shipped_games

FOLDER = Path(__file__).parents[1] / "docs/games"
ORIGINS = (
    "Use this page to check how Aethertable applies a rule. The rules are in our own words, and\n"
    "they do not replace the game's book. Each rule is marked with its origin:\n\n"
    "- A *printed* rule is in the book.\n"
    "- A *borrowed* rule comes from the author's other pages, from a character sheet made for the\n"
    "  game, or from the game that this game builds on.\n"
    "- A *ruling* is our own decision, where those sources are silent or unclear."
)
NO_RULES = (
    "[Sheets and house rules](../sheets.md) explains how to build a sheet by hand. To have the\n"
    "table run your game's rules, [write a game file](../game-files.md)."
)
FROM_FILE = (
    "To make your own version of this game, open it in [the workshop](../workshop.md). To print\n"
    "its [game file](../game-files.md), run `aethertable game {key}`."
)


def grid(head, *rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def introduction(game):
    source = "game.toml" if game.base else "reference.py"
    yield f"<!-- Written by scripts/rules_pages.py from the game's {source}. -->"
    yield from (f"# {game.title}", f"{game.blurb} {game.credit}")
    yield NO_RULES if game.key == "open" else ORIGINS
    if game.base:
        yield FROM_FILE.format(key=game.key)


def blocks(game):
    yield from introduction(game)
    for rule in game.screens.reference:
        yield f"## {rule.title}"
        yield "\n".join(f"- {text} *({origin})*" for origin, text in rule.statements)
        if rule.table:
            yield grid(*rule.table)
    if options_of(game.settings):
        yield "## Settings"
        yield "To change a setting, press **Menu → Settings**. Earlier moves stay as they were."
    for option in options_of(game.settings).values():
        hints = option.display.hints
        yield f"### `{option.key}`"
        if option.spec.help:
            yield f"{option.spec.help}:"
        notes = {option.default: " (the default)"}
        yield "\n".join(
            f"- `{key}`{notes.get(key, '')}: {hints.get(key, option.label_of(key))}"
            for key in option.choices
        )
    yield "## Moves"
    yield (
        "The command line and the API use these names for the game's own moves. To list a move's\n"
        f"options, run `aethertable do {game.key} MOVE --help`."
    )
    own = (
        (f"`{name}`", help_of(move)) for name, move in game.moves.items() if move in game.own_moves
    )
    yield grid(("Move", "What it does"), *own)


def pages():
    games = shipped_games().items()
    return {FOLDER / f"{key}.md": "\n\n".join(blocks(game)) + "\n" for key, game in games}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
