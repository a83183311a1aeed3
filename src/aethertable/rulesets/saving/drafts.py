"""`Draft`: the fields and moves that will go into the file, and why any others will not."""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from aethertable.engine.game import Game
from aethertable.engine.model.records import Character, Seat
from aethertable.engine.model.state import State
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.reading.documents import Document, parse_document
from aethertable.rulesets.reading.rules import rules_of
from aethertable.rulesets.saving.groups import Group
from aethertable.text.names import same_name

Place = tuple[str, ...]


class Part(NamedTuple):
    """A field or a move of the file."""

    at: Place
    value: Document
    group: Group
    needs: frozenset[Place] = frozenset()
    """The other parts that it names."""
    notes: tuple[str, ...] = ()
    """Sentences on how it differs from what some sheet has."""

    @property
    def name(self) -> str:
        return self.at[-1]

    @property
    def is_move(self) -> bool:
        return self.at[0] == "moves"


class Draft:
    """`game` has the table's present rules, in the text that the parts will follow."""

    def __init__(self, game: Game, state: State) -> None:
        self.base, self.state, self.start = game.base or game, state, game.ruleset.text
        self.rules, self.document = rules_of(self.base, game.ruleset), parse_document(self.start)
        self.parts: dict[Place, Part] = {}
        self.places: dict[str, Place] = {}
        """Where the file has each field that goes into it, by the field's ref."""
        self.left_out = defaultdict[tuple[str, str], dict[str, None]](dict)
        """The names of what is left out, by their group's label and the reason."""
        names = [each.name for each in (*state.all(Seat), *state.all(Character))]
        people = [re.escape(each) for each in names if not same_name(each, game.gm_title or "")]
        self._people = re.compile(rf"(?<!\w)(?:{'|'.join(people) or '(?!)'})(?!\w)")

    def add(self, part: Part) -> None:
        self.parts[part.at] = part

    def leave_out(self, group: Group, name: str, reason: str) -> None:
        self.left_out[group.label, reason][name] = None

    def withdraw(self, part: Part, reason: str) -> None:
        """Take a part out again, with every part that names it."""
        if self.parts.pop(part.at, None):
            self.leave_out(part.group, part.name, reason)
            for other in [each for each in self.parts.values() if part.at in each.needs]:
                self.withdraw(other, f"It uses {part.name}, which is not in the file.")

    def names_someone(self, *texts: str) -> bool:
        return any(map(self._people.search, texts))

    def fields_of(self, group: Group) -> list[Part]:
        return [each for each in self.parts.values() if each.at[:-2] == group.at]


NAMES_SOMEONE = "It names a player or a character. To keep it, reword it."


def free_name(wanted: str, taken: Iterable[str]) -> str:
    """Number a name if a file would take it for one of these."""
    keys, name, number = set(map(key_of, taken)), wanted, 1
    while key_of(name) in keys:
        number += 1
        name = f"{wanted} {number}"
    return name
