"""The names that a part of a draft can use, for its menus."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import NamedTuple

from aethertable.engine.game import Game
from aethertable.engine.rules.needs import BandsNeeded
from aethertable.games import GAMES
from aethertable.present.workshop.documents import (
    as_list,
    as_text,
    spelling_in,
    table_in,
    tables_in,
    taken_from_like,
    values_under,
)
from aethertable.refusal import Refusal
from aethertable.rulesets.game_numbers import numbers_of
from aethertable.rulesets.language.dice import parse_amount
from aethertable.rulesets.language.formula_parser import parse_formula
from aethertable.rulesets.language.formulas import Ref
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.limits import LONGEST_FORMULA, LONGEST_NAME, MOST_ENTRIES
from aethertable.rulesets.model import NUMBER_KINDS, Path
from aethertable.rulesets.reading.documents import Document, laid_over

Menu = Mapping[str, Sequence[str]]
"""Names under headings."""

NUMBERS_OWN_KEYS = ("about", "rule", "when", "after", "filled")
_MOST_NAMES = 1_000
"""More than a file can have without passing a limit, which a draft may well do."""
_MOST_ASKERS = 20
_SIGN = re.compile(r"@\{([^{}]*)\}|@")
_LEFT_ALONE = r"""(?<!\w)'[^']*'|"[^"]*"|@\{[^{}]*\}"""
_BARE_WORD = re.compile(r"(?<![\w@{.'])(?<!\w )(?!(?:and|or|not|max|min)\b)[^\W\d]{2,}(?![\w(])")
_UNCHANGEABLE = ("formula", "constant")


class Name(NamedTuple):
    text: str
    kind: str
    heading: str
    words: tuple[str, ...] = ()
    """The words that it can be, if it is a choice."""
    formula: str = ""
    """What it stands for, if it is only the workshop's name for that."""

    @property
    def written(self) -> str:
        return self.formula or signed_name(self.text)


class Names:
    """The names that are in reach of one entry, such as a move, at the top of a document."""

    def __init__(self, document: Document, at: Path = ()) -> None:
        self.document, self.at = document, at

    @cached_property
    def _all(self) -> dict[str, Name]:
        found = dict[str, Name]()
        every = chain(self._own(), self._on_sheets(), self._on_other_sheets())
        for name in islice(every, _MOST_NAMES):
            if key_of(name.text) and len(name.text) <= 2 * LONGEST_NAME:
                found.setdefault(key_of(name.text), name)
        return found

    def __len__(self) -> int:
        return len(self._all)

    def find(self, text: object) -> Name | None:
        return self._all.get(key_of(as_text(text)))

    def written_as(self, written: str) -> Name | None:
        own = (each for each in self._all.values() if each.formula == written)
        return next(own, None) or self.find(written)

    def of_kind(self, *kinds: str) -> list[str]:
        return [each.text for each in self._all.values() if each.kind in kinds]

    @cached_property
    def readable(self) -> Menu:
        return _menu(list(self._all.values()))

    @cached_property
    def changeable(self) -> Menu:
        return _menu([each for each in self._all.values() if each.kind not in _UNCHANGEABLE])

    def entries(self, *keys: str) -> list[str]:
        """The names of the moves, the questions or the like."""
        return list(table_in(self.document, *keys))[:MOST_ENTRIES]

    def sections(self, *kinds: str) -> list[str]:
        """The character's sections that have a field of one of these kinds."""
        return [
            name
            for name, section in tables_in(self.document, "character").items()
            if any(each.get("kind") in kinds for each in tables_in(section).values())
        ]

    # A form shows "2d6 + Legs", and the file has "2d6 + @Legs".

    def with_signs(self, typed: str) -> str:
        def signed(found: re.Match[str]) -> str:
            name = self.find(found[1])
            return name.written if name else found[0]

        if len(typed) > 2 * LONGEST_FORMULA:
            return typed
        written = self._pattern.sub(signed, typed)
        # With its sign, a misspelt name is told from the others by the check, which knows them.
        guessed = _BARE_WORD.sub(r"@\g<0>", written)
        return guessed if not _can_be_read(written) and _can_be_read(guessed) else written

    def without_signs(self, written: str) -> str:
        """The signs stay if putting them back would give anything else."""
        bare = _SIGN.sub(r"\1", written)
        return bare if self.with_signs(bare) == written else written

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        longest_first = sorted((each.text for each in self._all.values()), key=len, reverse=True)
        names = "|".join(re.escape(each) for each in longest_first if not each.isdigit()) or "(?!)"
        return re.compile(rf"{_LEFT_ALONE}|(?:@|(?<![\w@.]))({names})(?![\w(])", re.IGNORECASE)

    @cached_property
    def core(self) -> Game | None:
        return GAMES.get(as_text(self.document.get("core") or self.document.get("extends")))

    @property
    def bands_needed(self) -> BandsNeeded:
        """What the game's core gives to these bands and asks of them, if the entry is bands."""
        needs = self.core.needs.bands if self.core and self.at[:1] == ("bands",) else {}
        name = spelling_in(dict(needs), self.at[-1]) if needs else None
        return needs[name] if name else BandsNeeded(())

    @cached_property
    def _entry(self) -> Document:
        return table_in(self.document, *map(str, self.at))

    @cached_property
    def _moves(self) -> list[Document]:
        """The move itself or, for a question, the moves that ask it."""
        moves = [self._entry] if self.at[:1] == ("moves",) else []
        if self.at[:1] == ("questions",):
            key = key_of(str(self.at[1]))
            moves = [
                move
                for move in tables_in(self.document, "moves").values()
                if key in (key_of(as_text(each)) for each in values_under(move, "ask"))
            ]
        return [
            laid_over(taken_from_like(self.document, each), each) for each in moves[:_MOST_ASKERS]
        ]

    def _own(self) -> Iterator[Name]:
        for move in self._moves:
            for name, dice in table_in(move, "dice").items():
                yield Name(name, "roll", "The move")
                if as_text(dice).startswith("pool("):
                    sixes = f"count({signed_name(name)}, 6)"
                    yield Name(f"Sixes in {name}", "formula", "The move", formula=sixes)
            for name, option in tables_in(move, "options").items():
                kind = "from" if "from" in option else as_text(option.get("kind"))
                yield Name(name, kind, "The move", _words_of(option))
        yield from (Name(each, "roll", "The roll") for each in self.bands_needed.numbers)

    def _on_sheets(self) -> Iterator[Name]:
        cards = tables_in(self.document, "cards")
        of = self.at[1] if self.at[:1] == ("cards",) else self._entry.get("of")
        if kind := spelling_in(cards, of):
            yield from _fields(cards[kind], kind)
        else:
            yield from _fields(table_in(self.document, "character"), "The character")
        yield from _fields(table_in(self.document, "table"), "The table")
        for group in tables_in(self.document, "numbers").values():
            names = (each for each in group if each not in NUMBERS_OWN_KEYS)
            yield from (Name(each, "constant", "Named numbers") for each in names)
        for name, template in tables_in(self.document, "templates").items():
            yield from _fields(template, name)
        for number in numbers_of(self.core).values() if self.core else ():
            yield Name(number.name, "number" if number.add else "formula", "Built into the game")

    def _on_other_sheets(self) -> Iterator[Name]:
        cards = tables_in(self.document, "cards")
        for move in self._moves:
            for name, option in tables_in(move, "options").items():
                kinds = (spelling_in(cards, each) for each in as_list(option.get("of")))
                sheets = [cards[each] for each in kinds if each]
                if option.get("kind") == "character":
                    sheets = [table_in(self.document, "character")]
                for field in (each for sheet in sheets for each in _fields(sheet, name)):
                    if field.kind in NUMBER_KINDS:
                        yield field._replace(text=f"{name}.{field.text}")


def _fields(sheet: Document, heading: str) -> Iterator[Name]:
    for section in tables_in(sheet).values():
        for name, field in tables_in(section).items():
            yield Name(name, as_text(field.get("kind")), heading, _words_of(field))


def _words_of(entry: Document) -> tuple[str, ...]:
    choices = entry.get("choices")
    return tuple(map(as_text, choices if isinstance(choices, dict) else as_list(choices)))


def _menu(names: list[Name]) -> Menu:
    menu = dict[str, list[str]]()
    for each in names:
        menu.setdefault(each.heading, []).append(each.text)
    return menu


def _can_be_read(written: str) -> bool:
    with suppress(Refusal):
        parse_amount(written)
        return True
    return False


@lru_cache(maxsize=1_024)
def signed_name(name: str) -> str:
    """A name as a formula has it, in braces if it would otherwise read as something else."""
    with suppress(Refusal):
        read = parse_formula(f"@{name}")
        if isinstance(read, Ref) and read.aspect == "value":
            return f"@{name}"
    return f"@{{{name}}}"
