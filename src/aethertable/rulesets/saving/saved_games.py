"""A table's rules and what its group has added by hand, as one game file with an account of it."""

from collections import defaultdict
from collections.abc import Iterator

from aethertable.engine.game import Game
from aethertable.engine.table.seen import SeenTable
from aethertable.features.fields.saved_rolls import SavedRoll
from aethertable.refusal import Refusal
from aethertable.rulesets import limits
from aethertable.rulesets.editing import style
from aethertable.rulesets.editing.documents import set_value
from aethertable.rulesets.files import read_game
from aethertable.rulesets.reading.documents import Document
from aethertable.rulesets.reading.mistakes import BadGameFile
from aethertable.rulesets.reading.rules import FILE_FORMAT
from aethertable.rulesets.saving.drafts import Draft, Place
from aethertable.rulesets.saving.fields import add_field
from aethertable.rulesets.saving.groups import (
    Group,
    Namesakes,
    groups_of,
    namesakes_in,
    why_not_common,
)
from aethertable.rulesets.saving.moves import add_move, refs_rolled_by
from aethertable.rulesets.shipped import FILE_GAMES, OPEN, shipped_text
from aethertable.text.phrases import first_few, one_line, printable
from aethertable.value import Reply

_MOST_NAMED = 40
_NEVER_SAVED = (
    "Players, characters, what their sheets hold, cards and the story are never saved."
    " Nor is anything secret or hidden."
)
_COMMENTS = {
    "character": "# Every character has these fields. One with ask = true is filled in first.\n",
    "table": "# The whole table shares these counters.\n",
    "cards": "# Every card of a kind has that kind's fields.\n",
    "moves": "# These moves were saved rolls. The first outcome that holds is the result.\n",
}


class SavedGame(Reply):
    """A game file, with sentences on what went in, what changed on the way and what stayed out."""

    title: str
    game_file: str
    included: tuple[str, ...]
    notes: tuple[str, ...]
    left_out: tuple[str, ...]

    @property
    def account(self) -> list[tuple[str, tuple[str, ...]]]:
        """The sentences under their headings, in the order in which every client shows them."""
        parts = ("What goes in", self.included), ("Good to know", self.notes)
        return [each for each in (*parts, ("What is left out", self.left_out)) if each[1]]


def save_game(table: SeenTable, title: str = "") -> SavedGame:
    """Write a table's game. It reads only what anyone may see, so every seat gets the same file."""
    game, title = table.game, _checked_title(table.game, title)
    base = game.base or game
    draft = Draft(read_game(_present_rules(game, title), {base.key: base}), table.public().state)
    for group in groups_of(draft.rules, draft.state):
        _gather(draft, group)
    text = _checked_text(draft)
    left_out = (
        f"{label}: {first_few(list(names), _MOST_NAMED)}. {reason}"
        for (label, reason), names in draft.left_out.items()
    )
    return SavedGame(
        title=title,
        game_file=text,
        included=tuple(_included(game, draft)),
        notes=tuple(_notes(draft)),
        left_out=(*left_out, _NEVER_SAVED),
    )


def _has_rules(game: Game) -> bool:
    return game.key != OPEN or bool(game.ruleset.text)


def _checked_title(game: Game, typed: str) -> str:
    title = one_line(typed)
    if len(title) > limits.LONGEST_NAME or printable(title) != title or "[[" in title:
        raise Refusal(
            "invalid", f"A title is plain words, of at most {limits.LONGEST_NAME} letters."
        )
    return title or (game.title if _has_rules(game) else "Our game")


def _present_rules(game: Game, title: str) -> str:
    """The table's own file, or else the few lines that extend the game that it plays."""
    own = game.ruleset.text
    if own and not (game.key in FILE_GAMES and own == shipped_text(game.key)):
        return set_value(own, ("title",), title).rstrip("\n") + "\n"
    top: Document = {"format": FILE_FORMAT, "title": title}
    top |= {} if game.key == OPEN else {"extends": game.key}
    lines = (style.lines_text((), (key,), value) for key, value in top.items())
    return "# A game that was saved from a table's sheets.\n" + "".join(lines)


def _gather(draft: Draft, group: Group) -> None:
    """Add what a group's sheets have in common. A roll brings the numbers that it uses."""
    every = namesakes_in(draft.state, group)
    builders = len({field.sheet for fields in every for field in fields})
    reasons = [(fields, why_not_common(group, fields, builders)) for fields in every]
    rolls = [found for fields, reason in reasons if not reason and (found := _rolls_in(fields))]
    rolled = {ref for found in rolls for roll in found for ref in refs_rolled_by(draft, roll)}
    for fields, reason in reasons:
        is_rolled = any(each.ref in rolled for each in fields)
        # A number that only one sheet's version of a roll uses is still that sheet's own.
        if reason and not (is_rolled and builders == 1):
            draft.leave_out(group, fields[0].name, reason)
        elif not _rolls_in(fields):
            add_field(draft, group, fields, is_rolled)
    for found in rolls:
        add_move(draft, group, found)


def _rolls_in(fields: Namesakes) -> list[SavedRoll]:
    return [each for each in fields if isinstance(each, SavedRoll)]


def _checked_text(draft: Draft) -> str:
    """Write the file, and withdraw each part in which a check finds a mistake."""
    while True:
        text = "\n".join([draft.start, *_blocks(draft)])
        try:
            read_game(text, {draft.base.key: draft.base})
        except BadGameFile as bad:
            _withdraw_faulty(draft, bad)
        else:
            return text


def _blocks(draft: Draft) -> Iterator[str]:
    headings = defaultdict[Place, Document](dict)
    for part in draft.parts.values():
        if part.is_move:
            headings[part.at] = part.value
        else:
            headings[part.at[:-1]][part.name] = part.value
    for first_key, comment in _COMMENTS.items():
        own = (
            each
            for at, keys in headings.items()
            if at[0] == first_key
            for each in style.blocks(at, keys)
        )
        yield from (block if place else comment + block for place, block in enumerate(own))


def _withdraw_faulty(draft: Draft, bad: BadGameFile) -> None:
    faulty = [
        (part, mistake.message)
        for mistake, path in bad.paths.items()
        for part in draft.parts.values()
        if path[: len(part.at)] == part.at
    ]
    if not faulty:
        raise Refusal("invalid", f"The game cannot be saved as a file. {bad.mistakes[0].message}")
    for part, message in faulty:
        draft.withdraw(part, f"A file cannot say it. {message}")


def _included(game: Game, draft: Draft) -> Iterator[str]:
    if _has_rules(game):
        yield f"The table's present rules: {game.title}."
    names = defaultdict[str, list[str]](list)
    for part in sorted(draft.parts.values(), key=lambda each: each.is_move):
        names["Moves" if part.is_move else part.group.label].append(part.name)
    yield from (f"{label}: {first_few(each, _MOST_NAMED)}." for label, each in names.items())
    if not names:
        yield "No fields or saved rolls. Add some to a sheet, under “Add a field”."


def _notes(draft: Draft) -> Iterator[str]:
    parts = draft.parts.values()
    yield from (note for part in parts for note in part.notes)
    at_nought = [
        each.name
        for each in parts
        if each.value.get("kind") == "counter" and each.value.keys().isdisjoint({"start", "least"})
    ]
    if at_nought:
        names = first_few(at_nought, _MOST_NAMED)
        yield f"Present values are not saved, so these start at 0: {names}."
    if any(each.is_move for each in parts):
        yield f"A move has no “Roll it twice”, and it rolls at most {limits.MOST_DICE} dice."
