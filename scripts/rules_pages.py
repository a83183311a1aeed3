"""Write docs/games/ from the rules reference that the product itself shows."""

from pathlib import Path

from aethertable.engine.model.options import help_of, options_of
from aethertable.games import GAMES

FOLDER = Path(__file__).parents[1] / "docs/games"
ORIGINS = (
    "Use this page to check how Aethertable applies a rule. The rules are in our own words, and\n"
    "they do not replace the game's book. Each rule is marked with its origin:\n\n"
    "- A *printed* rule is in the book.\n"
    "- A *borrowed* rule comes from the author's other pages, or from the game that this game\n"
    "  builds on.\n"
    "- A *ruling* is our own decision, where those sources are silent or unclear."
)
NO_RULES = "[Sheets and house rules](../sheets.md) explains how to build the sheets for your game."


def grid(head, *rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def blocks(game):
    yield "<!-- Written by scripts/rules_pages.py from the game's reference.py. -->"
    yield from (f"# {game.title}", f"{game.blurb} {game.credit}")
    yield NO_RULES if game.key == "open" else ORIGINS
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
    return {FOLDER / f"{key}.md": "\n\n".join(blocks(game)) + "\n" for key, game in GAMES.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
