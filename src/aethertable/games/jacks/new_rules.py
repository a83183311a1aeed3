"""Fitting the records that the game's file does not declare to a new version of that file."""

from aethertable.engine.model.records import Ruleset
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.foes import foes
from aethertable.features.fields.records import Clock, Field
from aethertable.games.jacks.conditions import AETHERS
from aethertable.games.jacks.dream import STARTING_CHAOS, Dream
from aethertable.rulesets.cores.registry import rules_in
from aethertable.text.names import unused_name


def follow_new_rules(turn: Turn) -> None:
    if turn.whole.the(Ruleset) == turn.before.the(Ruleset):
        return
    was, now, dream = rules_in(turn.before), rules_in(turn.whole), turn.whole.the(Dream)
    if dream == Dream(id=dream.id, chaos=was.number(STARTING_CHAOS)):
        turn.change(dream, chaos=now.number(STARTING_CHAOS))
    for occupant in foes(turn.whole):
        for each in turn.whole.of(occupant, Clock):
            if each.role in AETHERS and each.name == was.name_of(each.role) != now.name_of(
                each.role
            ):
                taken = [field.name for field in turn.whole.of(occupant, Field) if field != each]
                turn.change(each, name=unused_name(now.name_of(each.role), taken))
