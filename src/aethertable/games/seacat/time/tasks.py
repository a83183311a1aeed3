"""Letting time pass, and the work that takes weeks."""

from typing import Annotated

from aethertable.engine.model.options import OptionSpec, StoredCount
from aethertable.engine.model.previews import Preview
from aethertable.engine.model.records import CharacterId, Record
from aethertable.engine.model.state import State
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.games.seacat.magic.active_spells import fade, lose_focus
from aethertable.games.seacat.records.calendar import Time, minutes_in_words
from aethertable.games.seacat.records.durations import MINUTES
from aethertable.games.seacat.records.heroes import ActiveSpell, Hero
from aethertable.games.seacat.records.spells import KnownId, KnownSpell, Spell, spell_of
from aethertable.games.seacat.time.rounds import EndsRound, end_conflict, focus_warnings
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.registry import rules_in


class Task(Record, kw_only=True):
    """A hero's work on a spell, which is done when the calendar reaches `due`."""

    character: CharacterId
    known: KnownId
    due: StoredCount

    def spell(self, state: State) -> Spell:
        return spell_of(state, self.known)

    def finish(self, turn: Turn, hero: Hero) -> None:
        raise NotImplementedError


def require_not_busy(state: State, hero: Hero, known: KnownSpell, *kinds: type[Record]) -> None:
    if any(isinstance(each, kinds) for each in state.referring_to(known)):
        spell = state.get(Spell, known.spell)
        raise Refusal("busy", f"{hero.name} is already at work on {spell.name}.")


def overlap_warnings(state: State, hero: Hero) -> tuple[str, ...]:
    return tuple(
        f"{hero.name} is also {task.noun()} {task.spell(state).name}; the weeks overlap."
        for task in state.of(hero, Task)
    )


def begin_task(turn: Turn, task: Task) -> None:
    for warning in overlap_warnings(turn.state, turn.state.get(Hero, task.character)):
        turn.say(warning, "warning")
    turn.add(task)
    turn.ask(TimePasses(character=task.character, known=task.known, due=task.due))


class TimePasses(Question, tag="time"):
    known: KnownId
    due: StoredCount

    for_gm = True
    rule = "time"

    def _wait(self, state: State) -> int:
        return self.due - state.the(Time).minutes

    def prompt(self, state: State) -> str:
        wait = minutes_in_words(self._wait(state)) if self._wait(state) > 0 else "time"
        return f"{self.who(state)} needs {wait} for {spell_of(state, self.known).name}."

    def why_lapsed(self, state: State) -> str:
        return "" if self._wait(state) > 0 else "The time has passed."

    def preview(self, state: State) -> Preview:
        return Preview(warnings=focus_warnings(state))

    def choices(self, state: State) -> list[Choice]:
        return [
            Choice("pass", "Let the time pass", "For the whole table"),
            Choice("later", "Not yet", "It finishes when the calendar gets there"),
        ]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        if choice == "pass":
            pass_time(turn, self._wait(turn.state))
        else:
            turn.say(f"The work of {self.who(turn.state)} will wait for the calendar.")


def pass_time(turn: Turn, minutes: int) -> None:
    before = turn.state.the(Time)
    time = turn.change(before, minutes=before.minutes + minutes)
    turn.say(f"Time passes: {minutes_in_words(minutes)}. It is {time.date.lower()}.")
    end_conflict(turn)
    longest = rules_in(turn.state).number("Days of focus") * MINUTES["day"]
    for active in turn.state.all(ActiveSpell):
        cast_at = before.minutes if active.cast_at is None else active.cast_at
        if active.last_minute is not None and active.last_minute <= time.minutes:
            fade(turn, active)
        elif active.focus and time.minutes - cast_at >= longest:
            span = minutes_in_words(longest)
            lose_focus(turn, active, f"Nobody can focus on {active.name} for {span}.")
        elif active.focus:
            turn.change(active, cast_at=cast_at)
    for task in turn.state.all(Task):
        if task.due <= time.minutes:
            turn.remove(task)
            task.finish(turn, turn.state.get(Hero, task.character))


class PassTime(EndsRound, tag="pass-time"):
    """Move the calendar on. Durations expire, and study and hacking finish."""

    weeks: Annotated[int, OptionSpec(most=9_999)] = 0
    days: Annotated[int, OptionSpec(most=9_999)] = 0
    hours: Annotated[int, OptionSpec(most=9_999)] = 0
    minutes: Annotated[int, OptionSpec(most=9_999)] = 0

    def decide(self, turn: Turn) -> None:
        minutes = ((self.weeks * 7 + self.days) * 24 + self.hours) * 60 + self.minutes
        if not minutes:
            raise Refusal("no-change", "Say how much time passes.")
        pass_time(turn, minutes)
