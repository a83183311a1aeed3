"""Removing something from a game file, with whatever does no more than point at it."""

from aethertable.rulesets.editing import documents
from aethertable.rulesets.editing.mentions import Place
from aethertable.rulesets.editing.nodes import Node
from aethertable.rulesets.editing.rewriting import rewritten
from aethertable.rulesets.editing.sources import Source
from aethertable.rulesets.editing.uses import mentions_in
from aethertable.rulesets.editing.values import value_at, with_value
from aethertable.rulesets.model import Path
from aethertable.rulesets.reading.documents import Document

_POINTERS = ("rule", "under", "table", "after", "move", "odds")
_LISTS = ("from", "among", "filled")


def remove_with_pointers(text: str, path: Path) -> str:
    """A formula or an effect that uses the thing stays, since only its author can mend it."""
    source = Source(text)
    mentions = mentions_in(Node(((), source.document)))
    gone = {thing for thing, node in mentions.defined.items() if _is_within(node.path, path)}
    pointers = {
        pointer
        for place, mention in mentions.places.items()
        if mention.things and mention.things <= gone and not _is_within(place.path, path)
        if (pointer := _pointer_at(place))
    }
    wanted = source.document
    # The last item of a list goes first, so that the others keep their places.
    for pointer in sorted(pointers, key=lambda each: (len(each), _last_place(each)), reverse=True):
        if not _is_all_of_a_list(wanted, pointer):
            wanted = with_value(wanted, pointer, None)
    return documents.remove(rewritten(source, wanted).text, path)


def _is_within(path: Path, around: Path) -> bool:
    return path[: len(around)] == around


def _pointer_at(place: Place) -> Path:
    """What to remove for a mention, or nothing if it must stay."""
    match place.path:
        case ("ready", _, "values", _) | ("templates", _, "start", _) | ("example", _, _) if (
            place.is_key
        ):
            return place.path
        case ("example", step, *_):
            return "example", step
        case (*_, key) if key in _POINTERS and not place.is_key:
            return place.path
        case (*_, key, int()) if key in _LISTS:
            return place.path
    return ()


def _last_place(path: Path) -> int:
    return path[-1] if isinstance(path[-1], int) else 0


def _is_all_of_a_list(document: Document, path: Path) -> bool:
    """Something that picks from nothing is a mistake, which is clearer with the name left in."""
    return path[-2] in ("from", "among") and len(value_at(document, path[:-1])) == 1
