"""The terms in which each game says what its records became."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from aethertable.engine.model.upgrades import Stored
from aethertable.rulesets.language.keys import key_of

_FIELD: Stored = {"role": "", "own_secret": False, "key": "", "section": ""}
_CLOCK: Stored = {"segments": 0, "value": 0, "most": 0, "least": None}
_ROLL: Stored = {"expression": "", "bands": ""}
FIELD_DEFAULTS: dict[str, Stored] = {
    **dict.fromkeys(("clock", "ability"), _FIELD | _CLOCK | {"style": "", "overflows": False}),
    "text": _FIELD | {"text": "", "choices": []},
    "list": _FIELD | {"lines": [], "passing": False},
    "saved-roll": _FIELD | _ROLL,
    "weapon": _FIELD | _ROLL,
}
"""Each kind of field, with the values that an early format may not have stored."""
_VALUES = {"clock": "value", "text": "text", "list": "lines"}


@dataclass(frozen=True, eq=False)
class Declared:
    """A field of a game's file."""

    section: str
    name: str
    kind: Literal["rating", "counter", "flag", "formula", "text", "list"]
    role: str = ""
    source: Literal["sheet", "field", "derived", "new"] = "sheet"
    """Where its value was. On the sheet's own record, that was under the role's name."""
    start: int | None = None
    least: int | None = None
    most: int | Literal["worked out"] = 0
    overflows: bool = False
    choices: tuple[str, ...] = ()

    @cached_property
    def key(self) -> str:
        return key_of(self.name)

    @cached_property
    def attribute(self) -> str:
        return self.role.replace("-", "_")

    @cached_property
    def record(self) -> str:
        return self.kind if self.kind in ("text", "list") else "clock"

    @cached_property
    def value_name(self) -> str:
        return _VALUES[self.record]

    @cached_property
    def empty(self) -> Any:
        return self.start or FIELD_DEFAULTS[self.record][self.value_name]

    def shape(self, value: Any) -> Stored:
        """What the file makes of a field that holds this value. Bounds stretch to hold it."""
        shape: Stored = {"key": self.key, "section": self.section, "role": self.role}
        if self.record != "clock":
            return shape | ({"choices": list(self.choices)} if self.record == "text" else {})
        style = "" if self.kind == "counter" else self.kind
        least = min(self.least or 0, value) if self.most or self.least is not None else None
        most = 0
        if isinstance(self.most, int) and self.most:
            most = self.most if self.overflows else max(self.most, value)
            least = least or None
        bounds = {"segments": 0, "most": most, "least": least, "overflows": self.overflows}
        return shape | bounds | {"style": style}


Layout = tuple[Declared, ...]
Values = Mapping[str, Any]
WorkOut = Callable[[Values, Stored], Mapping[str, Stored]]
"""Is given a sheet's values by role, and the table's settings.

It returns what the file's formulas make of some fields, by role, such as a `value` or a `most`.
"""


@dataclass(frozen=True)
class Conversion:
    character: Layout
    taken: Mapping[str, str]
    """By part of a file, the keys that house rules were free to use, with spaces between them."""
    lists: Mapping[tuple[str, ...], list[Stored]] = field(default_factory=dict)
    """By path, the file's lists. House rules added to each of these, and would replace it."""
    work_out: WorkOut = lambda *_: {}
    cards: Mapping[str, Layout] = field(default_factory=dict)
    """By role, the fields of each card that the file describes."""
    rolls_need_refs: bool = True
    """Whether a saved roll that names one of the sheet's numbers would lose it in a rename."""
    own_options: Sequence[str] = ()
    """The taken keys that were options for making or correcting a character, and are no roles."""
    dice: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By a move's key, the names that the file gives to its rolls, in order."""
    outcomes: Mapping[str, Callable[[list[int], list[Stored]], Stored | None]] = field(
        default_factory=dict
    )
    """By the name of its dice, a roll's missing outcome, from its faces and the story after it."""
    questions: Mapping[str, Callable[[Stored], Stored]] = field(default_factory=dict)
    """By its kind, what each question that the file took over holds as one of the file's."""
