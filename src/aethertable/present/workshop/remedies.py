"""One-tap edits for the loose ends that another edit leaves all over a draft."""

from contextlib import suppress
from typing import NamedTuple

from aethertable.present.workshop.documents import as_text, tables_in
from aethertable.present.workshop.places import Place
from aethertable.refusal import Refusal
from aethertable.rulesets.editing import documents
from aethertable.rulesets.editing.prose import reword, with_word
from aethertable.rulesets.editing.renames import rename
from aethertable.rulesets.play.field_options import VETERAN
from aethertable.rulesets.reading.mistakes import BadGameFile


class Remedy(NamedTuple):
    id: str
    label: str


def rewording(field: Place) -> Remedy | None:
    """Offer a renamed field's new name to the sentences that still have its old one."""
    old, new = as_text(field.data.get("was")), field.name
    if field.layout.noun != "field" or not old:
        return None
    if all(with_word(each, old, new) == each for each in field.top.sentences):
        return None
    return Remedy(field.id_of("_reword"), f"Say “{new}” wherever the game still says “{old}”")


def reworded(text: str, field: Place) -> str:
    """A move is given a title and keeps its name, by which a core or a script may know it."""
    old, new = as_text(field.data.get("was")), field.name
    for name, move in tables_in(field.top.data, "moves").items():
        if "title" not in move and (title := with_word(name, old, new)) != name:
            text = documents.set_value(text, ("moves", name, "title"), title)
    if field.path[-2] == old:
        # If another section has that name, this one keeps its own.
        with suppress(Refusal):
            text = rename(text, field.path[:-1], new)
    return reword(text, old, new)


def remedy_for(bad: BadGameFile) -> Remedy | None:
    if _unfinished(bad):
        return Remedy("game/_veterans", "Let these ready-made characters stay as they are")
    # The example's moves have no form.
    if all(bad.paths.get(each, ())[:1] == ("example",) for each in bad.mistakes):
        return Remedy("game/_no-example", "Start the example table with no moves")
    return None


def with_veterans(text: str, bad: BadGameFile) -> str:
    for name in _unfinished(bad):
        text = documents.set_value(text, ("ready", name, "values", VETERAN), True)
    return text


def _unfinished(bad: BadGameFile) -> list[str]:
    """The ready-made characters that the rules for a new character would refuse."""
    paths = (path for mistake, path in bad.paths.items() if VETERAN in mistake.message)
    return [str(path[1]) for path in paths if len(path) == 2 and path[0] == "ready"]
