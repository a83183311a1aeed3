"""How each move is put to a person: its title, its button, and the rule to show."""

from collections.abc import Mapping
from typing import Any

from aethertable.games.wands.characters import CreateCharacter
from aethertable.games.wands.crew import CrewMove
from aethertable.games.wands.downtime import (
    Acquire,
    GiveGear,
    GiveIntel,
    Indulge,
    LayLow,
    Research,
    SpendGear,
    SpendIntel,
)
from aethertable.games.wands.factors import (
    TABLES,
    BringFactor,
    Factor,
    HoldFactor,
    RollFactors,
    SetFactor,
)
from aethertable.games.wands.heists import EndHeist, StartHeist
from aethertable.games.wands.projects import AddProject, WorkOnProject
from aethertable.games.wands.rolls import Agree, Roll
from aethertable.games.wands.stress import Flashback, Heal, Help, MarkStress
from aethertable.kit import Form, Seat, State, edit_form, take_or_pass


def _factor_rows(given: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    return {"text": TABLES.get(given.get("factor", ""), ())}


def _factor_now(state: State, given: Mapping[str, Any], seat: Seat) -> dict[str, Any]:
    return {"text": state.get(Factor, given["factor"]).text} if "factor" in given else {}


FORMS = (
    Form(
        CreateCharacter,
        "New character",
        verb="Create",
        rule="characters",
        first=("name", "pronouns", "veteran"),
    ),
    Form(Roll, rule="rolling", heading=Roll.deed),
    Form(Help, rule="stress"),
    Form(MarkStress, "Mark Stress", rule="stress"),
    Form(Heal, rule="stress"),
    Form(Flashback, verb="Flash back", rule="stress"),
    Form(Agree, "Cost or advantage", as_opened=True, verb="Write it down", rule="costs"),
    edit_form(CrewMove, "Describe the crew", rule="crew"),
    Form(RollFactors, "Roll the Factors", verb="Roll", rule="factors"),
    Form(
        SetFactor,
        "Set a Factor",
        verb="Set it",
        verb_for=lambda move, *_: "Set it" if move.text else "Roll one",
        prefill=_factor_now,
        rule="factors",
        as_opened=True,
        suggestions=_factor_rows,
    ),
    Form(
        HoldFactor, "Take or pass a Factor", verb="Go ahead", verb_for=take_or_pass, rule="factors"
    ),
    Form(BringFactor, "Bring in a Factor", verb="Bring it in", rule="factors"),
    Form(EndHeist, "End the heist", rule="heists"),
    Form(StartHeist, "Start the next heist", verb="Start", rule="heists"),
    Form(Research, rule="downtime"),
    Form(Acquire, rule="downtime"),
    Form(Indulge, rule="downtime"),
    Form(LayLow, rule="downtime"),
    Form(SpendIntel, "Spend Intel", verb="Spend it", rule="intel-and-gear"),
    Form(SpendGear, "Spend Gear", verb="Spend it", rule="intel-and-gear"),
    Form(GiveIntel, "Give Intel", verb="Give", rule="intel-and-gear"),
    Form(GiveGear, "Give Gear", verb="Give", rule="intel-and-gear"),
    Form(WorkOnProject, "Work on a project", verb="Work on it", rule="projects"),
    Form(AddProject, "Write a project", verb="Add it", rule="projects"),
)
