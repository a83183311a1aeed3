"""A campaign's Stress, which is never cleared, the Heat that it brings, and the story's end."""

from aethertable.engine.model.state import State
from aethertable.engine.rules.questions import Choice, Question
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.roles import set_number
from aethertable.games.wands.characters import Criminal, WandsSettings, in_campaign
from aethertable.games.wands.stress_and_heat import StressAndHeat
from aethertable.rulesets.cores.play import ask_question
from aethertable.rulesets.cores.registry import rules_in


def follow_stress_and_heat(turn: Turn, before: State) -> None:
    for criminal in turn.whole.all(Criminal) if in_campaign(turn.whole) else ():
        if before.has(Criminal, criminal.id):
            was, now = criminal.totals(before), criminal.totals(turn.whole)
            if now.stress > was.stress or now.heat > was.heat:
                _follow(
                    turn, criminal, now._replace(stress=min(was.stress, now.stress)), now.stress
                )


def _follow(turn: Turn, criminal: Criminal, totals: StressAndHeat, stress: int) -> None:
    """Mark one point at a time up to `stress`, and then ask for an ending if one is due."""
    once_each, name = turn.whole.the(WandsSettings).once_each, rules_in(turn.whole).name_of
    for _ in range(min(stress, totals.limits.stress) - totals.stress):
        totals, fires = totals.mark_stress(once_each)
        if fires:
            reaches = f"{criminal.name} reaches {totals.stress} {name('stress')}"
            turn.say(f"{reaches}, marks {name('heat')}, and owes a repercussion.", "warning")
            ask_question(turn, criminal, "Repercussion")
    set_number(turn, criminal, "stress", totals.stress)
    set_number(turn, criminal, "heat", totals.heat)
    turn.change(criminal, fired=totals.fired)
    if totals.endings() and not criminal.why_out_of_play(turn.whole):
        turn.say(f"That ends the story of {criminal.name}.", "warning")
        turn.ask(Ending(character=criminal.id))


def next_stress_effect(state: State, criminal: Criminal) -> str:
    """Say what one more Stress would cause, as the end of a sentence, or return ""."""
    totals = criminal.totals(state)
    if not in_campaign(state):
        return "brings a repercussion" if totals.stress + 1 >= totals.limits.breaking_point else ""
    totals, fires = totals.mark_stress(state.the(WandsSettings).once_each)
    if totals.endings():
        return f"ends the story of {criminal.name}"
    return f"brings a repercussion and 1 {rules_in(state).name_of('heat')}" if fires else ""


class Ending(Question, tag="ending"):
    text_label = "Their last scene"
    rule = "heat"
    banner = "The last job"

    def prompt(self, state: State) -> str:
        return f"How does the story of {self.who(state)} end?"

    def why_lapsed(self, state: State) -> str:
        return "" if self.about(state, Criminal).in_play else "The sheet already says how."

    def choices(self, state: State) -> list[Choice]:
        labels = {"retire": "Retire", "skip-town": "Skip town", "justice": "Face justice"}
        endings = self.about(state, Criminal).totals(state).endings()
        # A correction can bring the sheet back under its limit while this question is open.
        return [Choice(key, labels[key]) for key in endings] or [Choice("play-on", "Play on")]

    def settle(self, turn: Turn, choice: str, text: str) -> None:
        deed = {
            "retire": "retires, too weary for the life",
            "skip-town": "skips town",
            "justice": "is brought to justice",
            "play-on": "plays on",
        }[choice]
        turn.say(f"{self.who(turn.state)} {deed}.")
        turn.say(text, "prose")
        if choice != "play-on":
            turn.change(self.about(turn.state, Criminal), ending=choice)
