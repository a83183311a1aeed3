"""The week of study that a new spell needs."""

from aethertable.engine.model.previews import Preview
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.games.seacat.records.calendar import WEEK, Time
from aethertable.games.seacat.records.heroes import Hero
from aethertable.games.seacat.records.spells import KnownSpell, SpellMove
from aethertable.games.seacat.time.tasks import Task, begin_task, overlap_warnings, require_not_busy
from aethertable.refusal import Refusal


class Studying(Task, tag="studying"):
    def finish(self, turn: Turn, hero: Hero) -> None:
        known = turn.state.get(KnownSpell, self.known)
        turn.say(f"{hero.name} has studied {self.spell(turn.state).name}.")
        if known.study == "unstudied":
            turn.change(known, study="studied")


class Study(SpellMove, tag="study"):
    """Study a new spell for a week, so that it is no longer always dangerous."""

    def preview(self, state: State) -> Preview:
        return Preview(warnings=overlap_warnings(state, self.hero(state)))

    def decide(self, turn: Turn) -> None:
        hero, (known, spell) = self.hero(turn.state), self.known(turn.state)
        if known.study != "unstudied":
            raise Refusal("no-change", f"{hero.name} has already studied {spell.name}.")
        require_not_busy(turn.state, hero, known, Studying)
        turn.say(f"{hero.name} begins a week's study of {spell.name}.")
        due = turn.state.the(Time).minutes + WEEK
        begin_task(turn, Studying(character=hero.id, known=known.id, due=due))
