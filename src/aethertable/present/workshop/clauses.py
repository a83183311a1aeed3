"""A condition as rows of menus, such as "Roll", "is at least" and "7"."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aethertable.present.workshop.names import Name, Names

_COMPARISONS = {
    ">=": "is at least",
    "<=": "is at most",
    "=": "is",
    "!=": "is not",
    ">": "is over",
    "<": "is under",
}
_MOST_CLAUSES = 5
_YES, _NO = "yes", "no"
_TICKS = {_YES: "is ticked", _NO: "is not ticked"}
_GIVEN = {_YES: "is not empty", _NO: "is empty"}
_AS_NUMBER = {_YES: "is not 0", _NO: "is 0"}
_NOT_NUMBERS = ("text", "list", "character", "card", "new card")
_CLAUSE = re.compile(r"(not )?([^<>=!]+)(?:(<=|>=|!=|[<>=])([^<>=!]+))?")
_WORD = re.compile(r"'([^']*)'")


class Clause(NamedTuple):
    name: Name
    test: str
    value: str = ""

    @property
    def tests(self) -> dict[str, str]:
        """The tests to offer, with the words for each."""
        if self.name.kind == "flag" and self.test in _TICKS:
            return _TICKS
        if self.name.words and self.value in self.name.words:
            return {sign: _COMPARISONS[sign] for sign in ("=", "!=")}
        return _COMPARISONS | (_GIVEN if self.name.kind in _NOT_NUMBERS else _AS_NUMBER)

    @property
    def has_value(self) -> bool:
        return self.test in _COMPARISONS


def clauses_in(written: str, names: Names) -> list[Clause] | None:
    """Split a condition at each "and". Return None if menus cannot say it exactly."""
    clauses, parts = [], written.split(" and ") if written else []
    if len(parts) > _MOST_CLAUSES:
        return None
    for part in parts:
        found = _CLAUSE.fullmatch(part)
        name = found and names.written_as(found[2].strip())
        if not (found and name) or re.search(r"\bor\b", part) or (found[1] and found[3]):
            return None
        value = names.without_signs((found[4] or "").strip())
        if (word := _WORD.fullmatch(value)) and word[1] in name.words:
            value = word[1]
        clauses.append(Clause(name, found[3] or (_NO if found[1] else _YES), value))
    is_exact = _written(clauses, names).replace(" ", "") == written.replace(" ", "")
    return clauses if is_exact else None


def condition_from(typed: Sequence[str], old: Sequence[Clause], names: Names) -> str:
    """Write a condition from a name, a test and a value for each row, and perhaps one more name."""
    clauses = []
    for row, start in enumerate(range(0, len(typed), 3)):
        text, test, value = (*typed[start : start + 3], "", "")[:3]
        if not (name := names.find(text)):
            continue
        was = old[row].name if row < len(old) else name
        # A test that suited the last name may mean nothing for this one.
        is_fitting = (was.kind == "flag", was.words) == (name.kind == "flag", name.words)
        is_known = test in _COMPARISONS or test in _TICKS
        clause = Clause(name, test, value.strip() or "1")
        clauses.append(clause if is_fitting and is_known else _first_clause(name))
    return _written(clauses, names)


def _first_clause(name: Name) -> Clause:
    if name.words:
        return Clause(name, "=", name.words[0])
    return Clause(name, _YES) if name.kind in ("flag", *_NOT_NUMBERS) else Clause(name, ">=", "1")


def _written(clauses: Sequence[Clause], names: Names) -> str:
    def write(clause: Clause) -> str:
        name, test, value = clause
        if not clause.has_value:
            return ("not " if test == _NO else "") + name.written
        value = f"'{value}'" if value in name.words else names.with_signs(value)
        return f"{name.written} {test} {value}"

    return " and ".join(map(write, clauses))
