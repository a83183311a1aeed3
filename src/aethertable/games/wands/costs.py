"""Writing down a roll's cost or advantage, with ideas from what this table has written."""

from typing import Annotated, Literal, Self

from msgspec.structs import replace

from aethertable.engine.model.entries import Entry, Outcome
from aethertable.engine.model.options import UNDER_MORE, OptionSpec
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Addendum
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.records import card_with_role
from aethertable.features.fields.roles import number_of
from aethertable.games.wands.characters import Criminal
from aethertable.games.wands.crew import Crew, short_name
from aethertable.games.wands.factors import all_factors, rows_for

# Each pair is a cost and an advantage.
_FACTORS = {
    "client": ("More is asked by {}", "A way in, left by {}"),
    "target": ("A warning reaches {}", "Something distracts {}"),
    "loot": ("Someone else is after {}", "A clue to {} turns up"),
    "twist": ("The Twist bites: {}", "The Twist helps: {}"),
}
_ALLY_AND_RIVAL = {
    "rival": ("Word of this reaches {}", "The blame falls on {}"),
    "ally": ("This will be traced to {}", "A tip from {} comes good"),
}
_WAND = ("{}'s wand misfires", "{}'s wand does more than was asked")
_GEAR = ("Some of {}'s Gear is left behind", "{} pockets something useful")
_NO_FACTOR = ("Someone will remember that face", "A door is left unlocked")
_NO_ALLY_OR_RIVAL = ("It takes longer than it should", "The guards are changing shifts")


def cost_ideas(state: State, roller: Criminal, brought: str, seq: int) -> tuple[str, ...]:
    """Suggest three ideas: from a Factor, the ally or rival, and the roller. `seq` varies them."""
    which = 0 if brought == "cost" else 1
    of_factors = [
        _FACTORS[each.id][which].format(_mid_sentence(name, each.text in rows_for(state, each.id)))
        for each in all_factors(state)
        if (name := short_name(each.text))
    ]
    of_ties = [
        _ALLY_AND_RIVAL[role][which].format(name)
        for role in _ALLY_AND_RIVAL
        if (name := _name_for_role(state, role))
    ]
    kit = (_GEAR, _WAND) if number_of(state, roller, "gear") else (_WAND,)
    of_roller = [each[which].format(roller.name) for each in kit]
    sources = (of_factors or [_NO_FACTOR[which]], of_ties or [_NO_ALLY_OR_RIVAL[which]], of_roller)
    return tuple(ideas[seq % len(ideas)] for ideas in sources)


def _name_for_role(state: State, role: str) -> str:
    """Name the ally or the rival. The card comes first, because it may have been renamed."""
    card = card_with_role(state, role)
    if card and not card.secret:
        return _mid_sentence(card.name)
    return _mid_sentence(short_name(getattr(state.the(Crew), role)))


def _mid_sentence(words: str, from_a_table: bool = False) -> str:
    """Lower the first letter for the middle of a sentence, unless it may begin a name."""
    first, space, rest = words.partition(" ")
    is_no_name = first in ("A", "An", "The") or (from_a_table and "'" not in first)
    return first.lower() + space + rest if is_no_name else words


def _cost_or_advantage(entry: Entry) -> str:
    """Return "cost" or "advantage" for a roll's entry, and "" for any other entry."""
    outcomes = (each for each in entry.story if isinstance(each, Outcome))
    words = (each.key.rpartition("-")[2] for each in outcomes)
    return next((word for word in words if word in ("cost", "advantage")), "")


class Agree(Addendum, tag="agree"):
    """Write down the cost or the advantage that the group agreed on, for a roll."""

    text: Annotated[str, OptionSpec(label="What you agreed", most=2_000)]
    kind: Annotated[
        Literal["cost", "advantage"] | None,
        OptionSpec("What the roll brought, by default", label="It is a"),
        UNDER_MORE,
    ] = None

    about = "a roll"

    @classmethod
    def invitation(cls, entry: Entry) -> str:
        brought = _cost_or_advantage(entry)
        return brought and f"Note the {brought}"

    @classmethod
    def prompts(cls, state: State, entry: Entry) -> tuple[str, ...]:
        roller, brought = state.find(entry.character), _cost_or_advantage(entry)
        if brought and isinstance(roller, Criminal):
            return cost_ideas(state, roller, brought, entry.seq)
        return ()

    def belonging_to(self, entry: Entry) -> Self:
        return replace(self, entry=entry.seq, kind=self.kind or _cost_or_advantage(entry))

    def decide(self, turn: Turn) -> None:
        turn.say(f"The group agrees on the {self.kind or 'cost'}.")
        turn.say(self.text, "prose")
