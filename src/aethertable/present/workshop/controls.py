"""The kinds of control. Each shows one key of an entry, and reads back what was entered for it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, Literal

from aethertable.present.workshop.clauses import Clause, clauses_in, condition_from
from aethertable.present.workshop.documents import as_list, as_text
from aethertable.present.workshop.names import Menu, Names
from aethertable.refusal import Refusal
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.reading.documents import Document
from aethertable.text.phrases import MINUS_SIGNS, one_line, quoted

Fold = Literal["never", "if empty", "always"]
"""When a part of a form waits behind the form's More button."""
Typed = Sequence[str]

BLANK = "?"
_NUMBER = re.compile(r"[-+]?[0-9]{1,15}")
_NUMBERED_WORD = re.compile(r"(.*?) *= *([-+]?[0-9]{1,15})")
_NEGATIVE = re.compile(r"-(?:([^-+()]+)|\(([^()]+)\))")
_LONGEST_SHORT = 5
_TRUTHS = {"true": True, "false": False}
_PLAIN_MINUS = str.maketrans(dict.fromkeys(MINUS_SIGNS, "-"))


@dataclass(frozen=True)
class Control:
    key: str
    label: str
    hint: str = ""
    _: KW_ONLY
    fold: Fold = "never"
    empty: str = ""
    """What it means to leave the key out."""

    widget: ClassVar[str] = "box"
    """The macro that draws it."""
    size: ClassVar[str] = "wide"

    @property
    def id(self) -> str:
        return self.key

    def drawn_for(self, entry: Document) -> "Control":
        """The control that suits the entry's present value."""
        return self

    def shown(self, entry: Document, names: Names) -> Any:
        return as_text(entry.get(self.key))

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        """Return the key's new value, or None to leave the key out."""
        return _line(typed) or None


@dataclass(frozen=True)
class Words(Control):
    can_be_empty: bool = False
    """Whether no words differ from no key. The key then stands for `empty`."""

    def shown(self, entry: Document, names: Names) -> str:
        return as_text(entry.get(self.key, self.empty if self.can_be_empty else ""))

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        return _line(typed) or ("" if self.can_be_empty else None)


class Sentence(Control):
    widget, size = "sentence", "whole"


@dataclass(frozen=True)
class Number(Control):
    can_be_blank: bool = False

    size = "short"

    def shown(self, entry: Document, names: Names) -> str:
        """A blank's box is empty, so that there is nothing to delete before typing."""
        text = as_text(entry.get(self.key))
        return "" if self.can_be_blank and text == BLANK else text

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        text = _line(typed).translate(_PLAIN_MINUS)
        if text in ("", BLANK):
            return BLANK if self.can_be_blank else None
        if not _NUMBER.fullmatch(text):
            raise Refusal("invalid", f"That must be a whole number, not {quoted(text)}.")
        return int(text)


class Sum(Control):
    """A number, or some arithmetic with names and dice."""

    widget = "sum"

    def shown(self, entry: Document, names: Names) -> str:
        return names.without_signs(as_text(entry.get(self.key)))

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        text = _line(typed)
        number = text.translate(_PLAIN_MINUS)
        return int(number) if _NUMBER.fullmatch(number) else names.with_signs(text) or None


class ShortSum(Sum):
    """A sum that is nearly always one number."""

    widget, size = "box", "short"

    def drawn_for(self, entry: Document) -> Control:
        is_long = len(as_text(entry.get(self.key))) > _LONGEST_SHORT
        return Sum(self.key, self.label, self.hint, empty=self.empty) if is_long else self


class Amount(ShortSum):
    """What an effect adds or sets. That is words, if the effect's target holds words."""

    size = "medium"

    def drawn_for(self, entry: Document) -> Control:
        return self

    def _is_words(self, entry: Document, names: Names) -> bool:
        target = names.find(entry.get("to"))
        worded = ("text", "list", "card", "new card", *(["choice"] if self.key == "set" else []))
        return target is None or target.kind in worded

    def shown(self, entry: Document, names: Names) -> str:
        is_words = self._is_words(entry, names)
        return as_text(entry.get(self.key)) if is_words else super().shown(entry, names)

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        value = super().read(typed, entry, names)
        is_words = self._is_words(entry, names) and not isinstance(value, int)
        return _line(typed) if is_words or value is None else value


class AmountTaken(Amount):
    """A file takes away by adding a negative amount, but a form shows no minus."""

    @staticmethod
    def within(value: object) -> str:
        """What an amount takes away, or nothing if it is not plainly negative."""
        found = _NEGATIVE.fullmatch(as_text(value))
        return (found[1] or found[2]) if found else ""

    def shown(self, entry: Document, names: Names) -> str:
        return super().shown(entry | {self.key: self.within(entry.get(self.key))}, names)

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        value = super().read([_line(typed).lstrip(f"-{MINUS_SIGNS}")], entry, names)
        if isinstance(value, int):
            return -value
        if not value:
            raise Refusal("invalid", "Say how much it takes, such as 1 or 1d6.")
        return f"-{value}" if self.within(f"-{value}") else f"-({value})"


class Condition(Control):
    """Rows of menus or, for a condition that they cannot say, a sum."""

    widget, size = "condition", "whole"

    def shown(self, entry: Document, names: Names) -> list[Clause] | str:
        written = as_text(entry.get(self.key))
        clauses = clauses_in(written, names)
        return names.without_signs(written) if clauses is None else clauses

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        old = self.shown(entry, names)
        if len(typed) == 1 and (isinstance(old, str) or not names.find(typed[0])):
            return names.with_signs(_line(typed)) or None
        return condition_from(typed, [] if isinstance(old, str) else old, names) or None


class WrittenCondition(Sum):
    """A second control for a condition, in which anything can be typed."""

    size = "whole"

    @property
    def id(self) -> str:
        return f"{self.key}-written"


class Tick(Control):
    widget, size = "tick", "wide"

    def shown(self, entry: Document, names: Names) -> bool:
        return bool(entry.get(self.key))

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        return True if typed else None


@dataclass(frozen=True, kw_only=True)
class Pick(Control):
    """One of a few fixed values, each with the words for it."""

    labels: Mapping[Any, str] = field(default_factory=dict)

    widget, size = "pick", "medium"

    def options(self, entry: Document, names: Names) -> dict[str, dict[str, str]]:
        """The label of each value, under headings."""
        return {"": {as_text(value): label for value, label in self.labels.items()}}

    def shown(self, entry: Document, names: Names) -> tuple[str, dict[str, dict[str, str]]]:
        """The chosen value and the options, which always include it."""
        options, written = self.options(entry, names), as_text(entry.get(self.key))
        values = (value for group in options.values() for value in group)
        chosen = next((each for each in values if key_of(each) == key_of(written)), None)
        first = {"": self.empty or "Choose…"} if self.empty or not written else {}
        first |= {written: written} if written and chosen is None else {}
        return chosen or written, {**options, "": first | options.get("", {})}

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        text = _line(typed)
        return next((each for each in self.labels if as_text(each) == text), text or None)


@dataclass(frozen=True, kw_only=True)
class PickLook(Pick):
    """One part of a look. A look that has only a theme is written as that word."""

    part: str

    @property
    def id(self) -> str:
        return f"{self.key}-{self.part}"

    def _parts(self, entry: Document) -> Document:
        look = entry.get(self.key)
        return look if isinstance(look, dict) else {"theme": look}

    def shown(self, entry: Document, names: Names) -> tuple[str, dict[str, dict[str, str]]]:
        return super().shown({self.key: self._parts(entry).get(self.part)}, names)

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        parts = self._parts(entry) | {self.part: super().read(typed, entry, names)}
        look = {part: value for part, value in parts.items() if value}
        return look if look.keys() - {"theme"} else look.get("theme")


@dataclass(frozen=True, kw_only=True)
class PickName(Pick):
    menu: Callable[[Names, Document], Menu]
    leads_to: tuple[str, ...] = ()
    """The chapters that hold what it names, so that the form can link to it."""

    def options(self, entry: Document, names: Names) -> dict[str, dict[str, str]]:
        menu = self.menu(names, entry).items()
        return {heading: {each: each for each in texts} for heading, texts in menu if texts}


@dataclass(frozen=True, kw_only=True)
class PickNames(Control):
    menu: Callable[[Names, Document], Menu]

    widget, size = "picks", "whole"

    def shown(self, entry: Document, names: Names) -> dict[str, bool]:
        """Each name, with whether it is picked."""
        picked = {key_of(text): text for text in map(as_text, as_list(entry.get(self.key)))}
        offered = {key_of(each): each for all in self.menu(names, entry).values() for each in all}
        others = {key: text for key, text in picked.items() if key not in offered}
        return {text: key in picked for key, text in (offered | others).items()}

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        return typed[0] if len(typed) == 1 else list(typed)


class Lines(Control):
    widget, size = "lines", "whole"

    def shown(self, entry: Document, names: Names) -> str:
        return "\n".join(map(as_text, as_list(entry.get(self.key))))

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        return _lines(typed) or None


class Numbers(Control):
    def shown(self, entry: Document, names: Names) -> str:
        return ", ".join(map(as_text, as_list(entry.get(self.key))))

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        return [int(each) for each in _NUMBER.findall(_line(typed).translate(_PLAIN_MINUS))]


class FieldValue(Control):
    """A value for a field of any kind. A list has semicolons between its lines."""

    def shown(self, entry: Document, names: Names) -> str:
        return "; ".join(map(as_text, as_list(entry.get(self.key))))

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        text = _line(typed)
        if isinstance(entry.get(self.key), list):
            return _lines(text.split(";"))
        number = text.translate(_PLAIN_MINUS)
        return int(number) if _NUMBER.fullmatch(number) else _TRUTHS.get(text, text)


class Choices(Lines):
    """Words that count from 1, unless a line gives its own number, as in "Heavy = 6"."""

    def shown(self, entry: Document, names: Names) -> str:
        if isinstance(choices := entry.get(self.key), dict):
            return "\n".join(f"{word} = {as_text(number)}" for word, number in choices.items())
        return super().shown(entry, names)

    def read(self, typed: Typed, entry: Document, names: Names) -> object:
        lines = _lines(typed)
        if not any(map(_NUMBERED_WORD.fullmatch, lines)):
            return lines
        numbered, number = {}, 0
        for line in lines:
            found = _NUMBERED_WORD.fullmatch(line)
            word, number = (found[1], int(found[2])) if found else (line, number + 1)
            numbered[word] = number
        return numbered


def _line(typed: Typed) -> str:
    return one_line(" ".join(typed)).strip()


def _lines(typed: Typed) -> list[str]:
    return [line.strip() for line in "\n".join(typed).splitlines() if line.strip()]
