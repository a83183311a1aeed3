"""The study that a new spell needs."""

from aethertable.engine.model.previews import Preview
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.games.seacat.records.calendar import Time, minutes_in_words
from aethertable.games.seacat.records.durations import MINUTES
from aethertable.games.seacat.records.heroes import Hero
from aethertable.games.seacat.records.spells import KnownSpell, SpellMove
from aethertable.games.seacat.time.tasks import Task, begin_task, overlap_warnings, require_not_busy
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.registry import rules_in


class Studying(Task, tag="studying"):
    def finish(self, turn: Turn, hero: Hero) -> None:
        known = turn.state.get(KnownSpell, self.known)
        turn.say(f"{hero.name} has studied {self.spell(turn.state).name}.")
        if known.study == "unstudied":
            turn.change(known, study="studied")


class Study(SpellMove, tag="study"):
    """Study a new spell for {@Days of study} days, so that it is no longer always dangerous."""

    def preview(self, state: State) -> Preview:
        return Preview(warnings=overlap_warnings(state, self.hero(state)))

    def decide(self, turn: Turn) -> None:
        hero, (known, spell) = self.hero(turn.state), self.known(turn.state)
        if known.study != "unstudied":
            raise Refusal("no-change", f"{hero.name} has already studied {spell.name}.")
        require_not_busy(turn.state, hero, known, Studying)
        minutes = rules_in(turn.state).number("Days of study") * MINUTES["day"]
        turn.say(f"{hero.name} begins to study {spell.name}, for {minutes_in_words(minutes)}.")
        due = turn.state.the(Time).minutes + minutes
        begin_task(turn, Studying(character=hero.id, known=known.id, due=due))
