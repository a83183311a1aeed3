"""Ideas for a cost or an advantage, made from what this table has written down."""

from aethertable.engine.model.state import State
from aethertable.features.cards.records import card_with_role
from aethertable.games.wands.characters import Criminal
from aethertable.games.wands.crew import Crew, short_name
from aethertable.games.wands.factors import TABLES, all_factors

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
        _FACTORS[each.id][which].format(_mid_sentence(name, each.text in TABLES[each.id]))
        for each in all_factors(state)
        if (name := short_name(each.text))
    ]
    of_ties = [
        _ALLY_AND_RIVAL[role][which].format(name)
        for role in _ALLY_AND_RIVAL
        if (name := _name_for_role(state, role))
    ]
    kit = (_GEAR, _WAND) if roller.gear else (_WAND,)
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
