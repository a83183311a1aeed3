"""How each move is put to a person: its title, its button, and the rule to show."""

from collections.abc import Mapping
from typing import Any

from aethertable.games.jacks.characters import CreateCharacter
from aethertable.games.jacks.dream import Hostility, SetHostility
from aethertable.games.jacks.new_dream import DreamMove, NewDream
from aethertable.games.jacks.rolls import Roll, Weave
from aethertable.games.jacks.waking import (
    AddCondition,
    BringBack,
    CallWakeCheck,
    ClearCondition,
    MoveChaos,
)
from aethertable.kit import Form, Seat, State, edit_form


def _normal(state: State, given: Mapping[str, Any], seat: Seat) -> dict[str, Any]:
    return {"difficulty": "normal"}


def _hostility_now(state: State, given: Mapping[str, Any], seat: Seat) -> dict[str, Any]:
    now = next(iter(state.all(Hostility)), Hostility())
    return {"value": now.value or 0, "secret": now.secret}


FORMS = (
    Form(CreateCharacter, "New character", verb="Create", rule="aethers"),
    Form(Roll, "Decisive roll", verb="Roll", rule="rolling", heading=Roll.deed, prefill=_normal),
    Form(Weave, "Dream Weaving", verb="Weave", rule="weaving", heading=Weave.deed, prefill=_normal),
    Form(AddCondition, verb="Add it", rule="conditions"),
    Form(ClearCondition, verb="Clear it", rule="conditions"),
    Form(CallWakeCheck, "Call a wake check", verb="Call for it", rule="waking"),
    Form(BringBack, rule="waking"),
    Form(MoveChaos, "Move the Chaos Scale", verb="Move it", rule="chaos"),
    edit_form(DreamMove, "Describe the dream", rule="dream"),
    Form(SetHostility, "Set Hostility", verb="Set it", rule="dream", prefill=_hostility_now),
    Form(NewDream, verb="Begin", rule="dream"),
)
