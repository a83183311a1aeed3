"""The controls and menus that several forms share."""

from collections.abc import Callable

from aethertable.present.workshop.controls import (
    Choices,
    Condition,
    Control,
    Fold,
    Pick,
    PickName,
    Words,
    WrittenCondition,
)
from aethertable.present.workshop.documents import as_list, as_text
from aethertable.present.workshop.names import Menu, Names
from aethertable.rulesets.reading.documents import Document

MenuOf = Callable[[Names, Document], Menu]


def entries_of(key: str) -> MenuOf:
    return lambda names, _: {"": names.entries(key)}


def names_of(*kinds: str) -> MenuOf:
    return lambda names, _: {"": names.of_kind(*kinds)}


def numbers_to_pick(names: Names, entry: Document) -> Menu:
    """Whole sections of ratings, and the ratings themselves unless those are many."""
    ratings = names.of_kind("rating")
    sections = names.sections("rating", "formula") or names.sections("counter")
    return {"Sections": sections, "Ratings": ratings if len(ratings) <= 8 else []}


def _own_choices(names: Names, entry: Document) -> Menu:
    choices = entry.get("choices")
    return {"": list(map(as_text, choices if isinstance(choices, dict) else as_list(choices)))}


def when(label: str, empty: str = "Always", fold: Fold = "if empty") -> tuple[Control, ...]:
    hint = "Use and, or, not and brackets, as in Roll >= 7 or Luck > 0."
    return (
        Condition("when", label, empty=empty, fold=fold),
        WrittenCondition("when", f"{label}, written out", hint, fold="always"),
    )


HINT = Words("hint", "Hint", fold="if empty")
NEEDS = Words("needs", "Otherwise, say “That needs …”", fold="if empty")
RULE = PickName(
    "rule", "Explained under", menu=entries_of("reference"), empty="Nothing", fold="always"
)
GM_ONLY = Pick("for", "Who may use it", labels={"gm": "Only the GM"}, empty="Anyone", fold="always")
TITLE = Words("title", "Shown as", empty="Its name", fold="if empty")
CHOICES = (
    Choices("choices", "The words", "One to a line. To give one a number, write Heavy = 6."),
    PickName("start", "Starts as", menu=_own_choices, empty="The first"),
)
