"""The game's moves, each with its form: a title, a button, and the rule that explains it."""

from typing import Any, get_args

from aethertable.engine.model.records import Seat
from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import Adjustments, Form, Given
from aethertable.features.common.forms import edit_form
from aethertable.features.fields.roles import number_of
from aethertable.features.seats.forms import prefill_recipient, take_or_pass_label
from aethertable.games.wands import downtime, factors, projects
from aethertable.games.wands.characters import Action, CreateCharacter, Criminal
from aethertable.games.wands.costs import Agree
from aethertable.games.wands.crew import CrewMove
from aethertable.games.wands.heists import EndHeist, StartHeist


def _factor_rows(state: State, given: Given) -> dict[str, tuple[str, ...]]:
    factor = given.get("factor")
    return {"text": factors.rows_for(state, factor) if factor in factors.FACTORS else ()}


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


def _suggest_project(state: State, given: Given, seat: Seat) -> dict[str, Any]:
    """Start on an unfinished project, or else on one that the criminal can pay for."""
    criminal = state.by_ref(Criminal, given["character"])
    blueprints = projects.blueprints(state)
    begun = [each for each in blueprints if projects.find_project(state, criminal, each)]
    project = max(begun or blueprints, key=lambda each: projects.can_pay(state, criminal, each))
    best = max(get_args(Action), key=lambda role: number_of(state, criminal, role))
    return {"project": project.ref, "action": best}


def _hide_demon_action(state: State, given: Given) -> Adjustments:
    return Adjustments(hidden=() if given.get("project") == "#summoning" else ("action",))


FORMS = (
    Form(
        CreateCharacter,
        "New character",
        verb="Create",
        rule="characters",
        first=("name", "pronouns"),
    ),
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
    Form(downtime.SpendIntel, "Spend Intel", verb="Spend it", rule="intel-and-gear"),
    Form(downtime.GiveIntel, "Give Intel", verb="Give", rule="intel-and-gear"),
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
