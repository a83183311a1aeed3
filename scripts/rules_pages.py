"""Write docs/games/ from the rules reference that the product itself shows."""

from pathlib import Path

from aethertable.engine.model.options import help_of, options_of
from aethertable.games import GAMES

FOLDER = Path(__file__).parents[1] / "docs/games"
ORIGINS = (
    "These are the rules as Aethertable applies them, in our own words. They do not replace the\n"
    "book. Each is **printed** in it, **borrowed** from its author's other pages or from the game\n"
    "that it builds on, or our **ruling** where those are silent or unclear."
)


def grid(head, *rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows))


def blocks(game):
    yield "<!-- Written by scripts/rules_pages.py from the game's reference.py. -->"
    yield from (f"# {game.title}", f"{game.blurb} {game.credit}", ORIGINS)
    for rule in game.screens.reference:
        yield f"## {rule.title}"
        yield "\n".join(f"- {text} *({origin})*" for origin, text in rule.statements)
        if rule.table:
            yield grid(*rule.table)
    if options_of(game.settings):
        yield "## Settings"
    for option in options_of(game.settings).values():
        hints = option.display.hints
        yield f"`{option.key}`: {option.spec.help or option.label}."
        notes = {option.default: " (the default)"}
        yield "\n".join(
            f"- `{key}`{notes.get(key, '')}: {hints.get(key, option.label_of(key))}"
            for key in option.choices
        )
    yield "## Moves"
    yield f"`aethertable do {game.key} MOVE --help` lists a move's options."
    own = (
        (f"`{name}`", help_of(move)) for name, move in game.moves.items() if move in game.own_moves
    )
    yield grid(("Move", "Does"), *own)


def pages():
    return {FOLDER / f"{key}.md": "\n\n".join(blocks(game)) + "\n" for key, game in GAMES.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
