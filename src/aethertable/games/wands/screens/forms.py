"""The game's moves, each with its form: a title, a button, and the rule that explains it."""

from typing import Any

from aethertable.engine.model.records import Seat
from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import Adjustments, Form, Given
from aethertable.features.common.forms import edit_form
from aethertable.features.seats.forms import prefill_recipient, take_or_pass_label
from aethertable.games.wands import downtime, factors, projects
from aethertable.games.wands.characters import (
    ACTIONS,
    MOST_AT_CREATION,
    POINTS,
    CreateCharacter,
    Criminal,
)
from aethertable.games.wands.crew import CrewMove
from aethertable.games.wands.heists import EndHeist, StartHeist
from aethertable.games.wands.rolls import Agree, Roll
from aethertable.games.wands.stress import Flashback, Heal, Help, MarkStress


def _factor_rows(_: State, given: Given) -> dict[str, tuple[str, ...]]:
    return {"text": factors.TABLES.get(given.get("factor", ""), ())}


def _current_factor(state: State, given: Given, seat: Seat) -> dict[str, Any]:
    return {"text": state.get(factors.Factor, given["factor"]).text} if "factor" in given else {}


def _next_holder(state: State, given: Given, seat: Seat) -> dict[str, Any]:
    if "factor" not in given:
        return {}
    return prefill_recipient(state, seat, state.get(factors.Factor, given["factor"]).holder)


def _bring_factor_verb(move: factors.BringFactor, state: State, seat: Seat) -> str:
    holder = factors.holder_of(state, state.get(factors.Factor, move.factor))
    if holder and holder.id != seat.id:
        return f"Take it from {holder.name}, and bring it in"
    return "Bring it in"


def _limit_starting_dots(state: State, given: Given) -> Adjustments:
    limited = () if given.get("veteran") else ACTIONS
    return Adjustments(most=dict.fromkeys(limited, MOST_AT_CREATION))


def _points_left(given: Given) -> str:
    dots = (str(given.get(action))[:1] for action in ACTIONS)
    spent = sum(int(each) for each in dots if each.isdecimal())
    if given.get("veteran") or spent == POINTS:
        return ""
    excess = f": take {spent - POINTS} back" if spent > POINTS else ""
    return f"{spent} of {POINTS} points spent{excess}"


def _hide_unusable_demon(state: State, given: Given) -> Adjustments:
    demons = state.by_ref(Criminal, given["character"]).companions
    return Adjustments(hidden=() if given.get("action") in (None, *demons) else ("companion",))


def _suggest_project(state: State, given: Given, seat: Seat) -> dict[str, Any]:
    """Start on an unfinished project, or else on one that the criminal can pay for."""
    criminal = state.by_ref(Criminal, given["character"])
    blueprints = projects.blueprints(state)
    begun = [each for each in blueprints if projects.find_project(state, criminal, each)]
    project = max(begun or blueprints, key=lambda each: projects.can_pay(criminal, each))
    return {"project": project.ref, "action": max(ACTIONS, key=criminal.rating)}


def _hide_demon_action(state: State, given: Given) -> Adjustments:
    return Adjustments(hidden=() if given.get("project") == projects.SUMMONING.ref else ("action",))


FORMS = (
    Form(
        CreateCharacter,
        "New character",
        verb="Create",
        rule="characters",
        first=("name", "pronouns"),
        adjust=_limit_starting_dots,
        still_to_do=_points_left,
    ),
    Form(Roll, rule="rolling", heading=Roll.deed, adjust=_hide_unusable_demon),
    Form(Help, rule="stress"),
    Form(MarkStress, "Mark Stress", rule="stress"),
    Form(Heal, rule="stress"),
    Form(Flashback, verb="Flash back", rule="stress"),
    Form(Agree, "Cost or advantage", as_opened=True, verb="Write it down", rule="costs"),
    edit_form(CrewMove, "Describe the crew", rule="crew"),
    Form(factors.RollFactors, "Roll the Factors", verb="Roll", rule="factors"),
    Form(factors.ShareFactors, "Share out the Factors", verb="Share them", rule="factors"),
    Form(
        factors.SetFactor,
        "Set a Factor",
        verb="Set it",
        verb_for=lambda move, *_: "Set it" if move.text else "Roll one",
        prefill=_current_factor,
        rule="factors",
        as_opened=True,
        suggestions=_factor_rows,
    ),
    Form(
        factors.HoldFactor,
        "Take or pass a Factor",
        verb="Go ahead",
        verb_for=take_or_pass_label,
        prefill=_next_holder,
        rule="factors",
    ),
    Form(
        factors.BringFactor,
        "Bring in a Factor",
        verb="Bring it in",
        verb_for=_bring_factor_verb,
        rule="factors",
    ),
    Form(EndHeist, "End the heist", rule="heists"),
    Form(StartHeist, "Start the next heist", verb="Start", rule="heists"),
    Form(downtime.Research, rule="downtime"),
    Form(downtime.Acquire, rule="downtime"),
    Form(downtime.Indulge, rule="downtime"),
    Form(downtime.LayLow, rule="downtime"),
    Form(downtime.SpendIntel, "Spend Intel", verb="Spend it", rule="intel-and-gear"),
    Form(downtime.SpendGear, "Spend Gear", verb="Spend it", rule="intel-and-gear"),
    Form(downtime.GiveIntel, "Give Intel", verb="Give", rule="intel-and-gear"),
    Form(downtime.GiveGear, "Give Gear", verb="Give", rule="intel-and-gear"),
    Form(
        projects.WorkOnProject,
        "Work on a project",
        verb="Work on it",
        rule="projects",
        prefill=_suggest_project,
        adjust=_hide_demon_action,
    ),
    Form(projects.AddProject, "Write a project", verb="Add it", rule="projects"),
)
