"""Making the options of a move, a form or a query out of what a game file declares."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, cast

import msgspec

from aethertable.engine.model.options import Display, OptionSpec
from aethertable.rulesets.language.keys import key_of, option_name
from aethertable.value import Value

V = TypeVar("V", bound=Value)

_TAKEN_BY_CLIENTS = {"move", "query", "withheld", "entry", "on", "question", "settings"}
_TAKEN_BY_CLIENTS |= {"as", "as_player", "json", "as_json", "preview", "help", "seat"}
# In a browser, these would hide a property of the form or of the object that holds its values.
_TAKEN_BY_CLIENTS |= {"dataset", "constructor"}


class NewOption(NamedTuple):
    name: str
    kind: Any
    """A type, such as `int`, or a `Literal` of the choices."""
    spec: OptionSpec
    display: Display = Display()
    default: Any = msgspec.NODEFAULT


def choice_of(labels: Iterable[str]) -> tuple[Any, dict[str, str]]:
    """The type of an option that takes one of these words, and each word by its key."""
    by_key = {key_of(label): label for label in labels} or {"none": "None"}
    return Literal[tuple(by_key)], by_key


def free_name(key: str, kind: type[Value]) -> str:
    """The name of a new option. If its own would hide a part of the class, "the" goes before it."""
    name = option_name(key)
    is_free = name.isidentifier() and name not in _TAKEN_BY_CLIENTS and not hasattr(kind, name)
    return name if is_free else f"the_{name}"


def with_options(
    bases: tuple[type[V], ...],
    tag: str,
    options: Iterable[NewOption],
    attributes: Mapping[str, object],
) -> type[V]:
    """Make a class of move or query. The first base has its behaviour, and adds no options."""
    fields = [
        (each.name, Annotated[each.kind, each.spec, each.display], each.default) for each in options
    ]
    namespace = {"__doc__": bases[-1].__doc__, "__module__": bases[0].__module__, **attributes}
    name = tag.title().replace("-", "")
    made = msgspec.defstruct(name, fields, bases=bases, tag=tag, namespace=namespace, kw_only=True)
    return cast(type[V], made)
