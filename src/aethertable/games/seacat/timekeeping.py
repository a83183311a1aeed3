"""The round counter and the calendar, and the work that takes weeks."""

from typing import Annotated

from aethertable.games.seacat.heroes import Active, Hero
from aethertable.games.seacat.inventory import end_active
from aethertable.games.seacat.spells import MINUTES, Known, Spell, SpellMove
from aethertable.kit import About, Choice, Move, Question, Record, State, Turn
from aethertable.refusal import Refusal
from aethertable.words import counted, listed

WEEK = MINUTES["week"]


class Time(Record, tag="calendar"):
    round: int = 0
    """Counted from the table's first conflict, so that a duration can name its last."""
    first_round: int = 0
    conflict: bool = False
    minutes: int = 0

    @property
    def round_shown(self) -> int:
        return self.round - self.first_round + 1

    @property
    def date(self) -> str:
        day, minutes = divmod(self.minutes, MINUTES["day"])
        return f"Week {day // 7 + 1}, day {day % 7 + 1}, {minutes // 60:02}:{minutes % 60:02}"


def spelled_out(minutes: int) -> str:
    parts = []
    for unit in ("week", "day", "hour", "minute"):
        number, minutes = divmod(minutes, MINUTES[unit])
        parts += [counted(number, unit)] if number else []
    return listed(parts)


class Task(Record, kw_only=True):
    """A hero's work on a spell, which is done when the calendar reaches `due`."""

    character: str
    known: str
    due: int

    def spell(self, state: State) -> Spell:
        return state.get(Spell, state.get(Known, self.known).spell)

    def finish(self, turn: Turn, hero: Hero) -> None:
        raise NotImplementedError


def require_free(state: State, hero: Hero, known: Known) -> None:
    for record in state.of(hero, Record):
        if getattr(record, "known", "") == known.id:
            spell = state.get(Spell, known.spell)
            raise Refusal("busy", f"{hero.name} is already at work on {spell.name}.")


def begin(turn: Turn, task: Task) -> None:
    turn.add(task)
    turn.ask(TimePasses(character=task.character, known=task.known, due=task.due))


class TimePasses(Question, tag="time"):
    known: str
    due: int

    for_gm = True
    rule = "time"

    def _wait(self, state: State) -> int:
        return self.due - state.the(Time).minutes

    def prompt(self, state: State) -> str:
        spell = state.get(Spell, state.get(Known, self.known).spell)
        return f"{self.who(state)} needs {spelled_out(self._wait(state))} for {spell.name}."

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


def lose_focus(turn: Turn, active: Active, sentence: str) -> None:
    if active.item:
        turn.say(f"{sentence} Its points stay locked in the item.")
        turn.change(active, focus=False)
    else:
        end_active(turn, active, sentence)


def leave_rounds(turn: Turn) -> None:
    """Outside a conflict, whatever lasts for rounds has run out."""
    turn.change(turn.state.the(Time), conflict=False)
    for active in turn.state.all(Active):
        if active.last_round is not None:
            end_active(turn, active, f"{active.name} fades.")
    for question in turn.state.tagged("focus"):
        turn.remove(question)


def pass_time(turn: Turn, minutes: int) -> None:
    time = turn.state.the(Time)
    time = turn.change(time, minutes=time.minutes + minutes)
    turn.say(f"Time passes: {spelled_out(minutes)}. It is {time.date.lower()}.")
    leave_rounds(turn)
    for active in turn.state.all(Active):
        if active.last_minute is not None and active.last_minute <= time.minutes:
            end_active(turn, active, f"{active.name} fades.")
        elif active.focus and minutes >= MINUTES["day"]:
            lose_focus(turn, active, f"Nobody can focus on {active.name} for so long.")
    for question in turn.state.all(TimePasses):
        if question.due <= time.minutes:
            turn.remove(question)
    for task in turn.state.all(Task):
        if task.due <= time.minutes:
            turn.remove(task)
            task.finish(turn, turn.state.get(Hero, task.character))


class PassTime(Move, tag="pass-time"):
    """Move the calendar on. Durations expire, and study and hacking finish."""

    weeks: Annotated[int, About(most=9_999)] = 0
    days: Annotated[int, About(most=9_999)] = 0
    hours: Annotated[int, About(most=9_999)] = 0
    minutes: Annotated[int, About(most=9_999)] = 0

    gm_only = True

    def decide(self, turn: Turn) -> None:
        minutes = ((self.weeks * 7 + self.days) * 24 + self.hours) * 60 + self.minutes
        if not minutes:
            raise Refusal("no-change", "Say how much time passes.")
        pass_time(turn, minutes)


class Studying(Task, tag="studying"):
    def finish(self, turn: Turn, hero: Hero) -> None:
        known = turn.state.get(Known, self.known)
        turn.say(f"{hero.name} has studied {self.spell(turn.state).name}.")
        if known.study == "unstudied":
            turn.change(known, study="studied")


class Study(SpellMove, tag="study"):
    """Study a new spell for a week, so that it is no longer always dangerous."""

    def decide(self, turn: Turn) -> None:
        hero, (known, spell) = self.hero(turn.state), self.known(turn.state)
        if known.study != "unstudied":
            raise Refusal("no-change", f"{hero.name} has already studied {spell.name}.")
        require_free(turn.state, hero, known)
        turn.say(f"{hero.name} begins a week's study of {spell.name}.")
        due = turn.state.the(Time).minutes + WEEK
        begin(turn, Studying(character=hero.id, known=known.id, due=due))
