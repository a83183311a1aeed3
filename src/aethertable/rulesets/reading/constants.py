"""Reading the named numbers of a game file, some of which may be blanks."""

from aethertable.engine.rules.numbers import GameNumber
from aethertable.rulesets import limits
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.model import BLANK, Constant, NumberGroup
from aethertable.rulesets.reading.entries import Entry, shown


def read_number_groups(numbers: Entry) -> tuple[NumberGroup, ...]:
    groups, names = [], dict[str, str]()
    for entry in numbers.named(limits.MOST_KINDS, "group"):
        about, rule = entry.text("about", most=300), entry.label("rule")
        when, after = entry.formula("when"), entry.label("after")
        filled = tuple(map(key_of, entry.texts("filled", limits.MOST_CHOICES)))
        constants = tuple(_read_constant(entry, *each) for each in entry.names(25, "number"))
        for each in constants:
            if names.setdefault(each.key, entry.name) != entry.name:
                fault = f"{names[each.key]} already has a number called {each.name}"
                numbers.reading.mistakes.note(each.at, f"{fault}; rename one of them.")
        groups.append(
            NumberGroup(
                entry.at, entry.key, entry.name, constants, about, rule, when, after, filled
            )
        )
    return tuple(groups)


def _read_constant(group: Entry, written: str, name: str) -> Constant:
    value = group.data[written]
    is_number = type(value) is int and abs(value) <= limits.MOST_NUMBER
    if not is_number and value != BLANK:
        group.note(
            written, f'{name} must be a whole number, or "?" for a blank, not {shown(value)}.'
        )
        value = 0
    return Constant((*group.at, written), key_of(name), name, None if value == BLANK else value)


def as_game_number(constant: Constant) -> GameNumber:
    """A constant is read as one of the table's numbers, which no effect can change."""
    number = GameNumber(constant.name, lambda *_: constant.value or 0, of_table=True, kept_in=())
    return number._replace(label=lambda *_: BLANK) if constant.value is None else number
