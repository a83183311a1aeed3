"""The rounds of a conflict, and the spells that end with them."""

from aethertable.engine.model.previews import Offer, Preview
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.turn import Turn
from aethertable.engine.rules.waiting_moves import open_questions
from aethertable.games.seacat.magic.active_spells import Focus, fade, lose_focus
from aethertable.games.seacat.records.calendar import Time
from aethertable.games.seacat.records.heroes import ActiveSpell, Hero
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.registry import rules_in


def initiative_offers(state: State, label: str, *options: tuple[str, str]) -> list[Offer]:
    """Offer the file's move for initiative, if it has one and this round still needs it."""
    time = state.the(Time)
    is_due = time.conflict and not time.first and "initiative" in rules_in(state).moves
    return [Offer(label, "initiative", options)] if is_due else []


def unanswered_focus(state: State) -> list[ActiveSpell]:
    """List the focus spells whose casters have not said whether they spend this round's action."""
    asked = (each for each in open_questions(state) if isinstance(each, Focus))
    return [state.get(ActiveSpell, question.active) for question in asked]


def focus_warnings(state: State) -> tuple[str, ...]:
    return tuple(
        f"{state.get(Hero, active.character).name} has not answered for {active.name},"
        " so it would end."
        for active in unanswered_focus(state)
    )


def _end_round(turn: Turn) -> None:
    for active in unanswered_focus(turn.state):
        caster = turn.state.get(Hero, active.character)
        lose_focus(turn, active, f"{caster.name} spent no action on {active.name}, so it ends.")


def end_conflict(turn: Turn) -> None:
    """End the conflict, if one is on, and every spell that lasts for rounds."""
    if turn.state.the(Time).conflict:
        turn.say("The conflict is over.")
        _end_round(turn)
        turn.change(turn.state.the(Time), conflict=False, first=None)
    for active in turn.state.all(ActiveSpell):
        if active.last_round is not None:
            fade(turn, active)


class EndsRound(Move, kw_only=True):
    gm_only = True

    def preview(self, state: State) -> Preview:
        return Preview(warnings=focus_warnings(state))

    def terms(self, state: State) -> tuple[str, ...]:
        return tuple(warning.rstrip(".") for warning in focus_warnings(state))


class NextRound(EndsRound, tag="next-round"):
    """Begin a conflict, or its next round. Focus spells ask for their action."""

    begins = "round"

    def decide(self, turn: Turn) -> None:
        time = turn.state.the(Time)
        first = time.first_round if time.conflict else time.round + 1
        time = turn.change(time, round=time.round + 1, first_round=first, conflict=True, first=None)
        turn.say(f"Round {time.round_shown} begins.")
        _end_round(turn)
        awaiting_dice = {question.active for question in turn.state.all(Focus)}
        for active in turn.state.all(ActiveSpell):
            if active.last_round is not None and active.last_round < time.round:
                fade(turn, active)
            elif active.focus and active.id not in awaiting_dice:
                turn.ask(Focus(character=active.character, active=active.id))


class EndConflict(EndsRound, tag="end-conflict"):
    """Stop counting rounds. Spells that last for rounds fade."""

    @classmethod
    def available(cls, state: State) -> bool:
        return state.the(Time).conflict

    def decide(self, turn: Turn) -> None:
        if not self.available(turn.state):
            raise Refusal("no-change", "No conflict is on.")
        end_conflict(turn)
