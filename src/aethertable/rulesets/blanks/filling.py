"""Writing a blank's values into a table's game file."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from aethertable.engine.game import Game
from aethertable.engine.model.records import Ruleset
from aethertable.rulesets.blanks.pasted_rows import Pasted
from aethertable.rulesets.editing.nodes import Node
from aethertable.rulesets.editing.rewriting import rewritten
from aethertable.rulesets.editing.sources import Source
from aethertable.rulesets.editing.values import value_at, with_value
from aethertable.rulesets.model import BLANK, Blank, Path
from aethertable.rulesets.reading.rules import FILE_FORMAT
from aethertable.rulesets.shipped import FILE_GAMES, shipped_text


def editable(base: Game, ruleset: Ruleset) -> Ruleset:
    """The table's own file. For a game as it ships, that is a new one which extends it."""
    if not ruleset.text:
        return replace(ruleset, text=_extending(base.key))
    if ruleset.game in FILE_GAMES and ruleset.text == shipped_text(ruleset.game):
        return replace(ruleset, text=_extending(ruleset.game), parent=ruleset.text)
    return ruleset


def _extending(key: str) -> str:
    return f'format = {FILE_FORMAT}\nextends = "{key}"\n'


def with_numbers(text: str, blank: Blank, values: Mapping[str, int | None]) -> str:
    """`values` has each of the blank's numbers, by key. None leaves one blank."""
    changes: dict[str | int, Any] = {
        each.at[-1]: BLANK if values[each.key] is None else values[each.key]
        for each in blank.numbers
        if values[each.key] != each.value
    }
    filled = [each.name for each in blank.numbers if values[each.key] is not None]
    return _with_keys(Source(text), blank.at, changes | {"filled": filled or None})


def with_rows(text: str, blank: Blank, pasted: Pasted | None) -> str:
    """Give a random table its rows or, with None, make it a blank again."""
    source = Source(text)
    changes: dict[str | int, Any] = {"rows": BLANK, "filled": None}
    if pasted:
        # A row keeps any effects that it has been given, while its words stay the same.
        old = Node(((), source.document)).find((*blank.at, "rows"))
        written = (
            old.value.values() if isinstance(old.value, dict) else (e.value for e in old.items)
        )
        full = {each.get("text"): each for each in written if isinstance(each, dict)}
        rows = {numbers: full.get(words, words) for numbers, words in pasted.rows.items()}
        changes = {"rows": rows, "filled": ["rows"] if blank.dice else ["dice", "rows"]}
        # Without this, a row that is new would be written after the others.
        source = Source(_with_keys(source, blank.at, {"rows": None}))
    if not blank.dice:
        changes["dice"] = pasted.dice if pasted else None
    return _with_keys(source, blank.at, changes)


def _with_keys(source: Source, at: Path, changes: Mapping[str | int, Any]) -> str:
    """Set some keys of a table. House rules may spell its name in a way of their own."""
    document = source.document
    top = Node(((), document))
    at = top.find(at).path or at
    for key, value in changes.items():
        path = top.find((*at, key)).path or (*at, key)
        if value is not None or value_at(document, path) is not None:
            document = with_value(document, path, value)
    return rewritten(source, document).text
