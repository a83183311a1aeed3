"""The crew, which the players make together, and the cards of its ally and its rival."""

import re
from typing import Annotated

from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.records import Record
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.records import Card, CardKind, add_card, card_with_role
from aethertable.features.common.edits import Edit, make_edit_move
from aethertable.features.sheets.moves import sheets_in
from aethertable.text.names import fold, unused_name

CARD_KINDS: dict[str, CardKind] = {"ally": "person", "rival": "group"}


class Crew(Record, tag="crew"):
    name: Annotated[str, OptionSpec(label="Crew name")] = ""
    hideout: Annotated[str, OptionSpec("Where you plot", most=2_000)] = ""
    safety: Annotated[str, OptionSpec(label="Why it is safe", most=2_000)] = ""
    vulnerability: Annotated[str, OptionSpec(label="Its secret weakness", most=2_000)] = ""
    ally: Annotated[str, OptionSpec("Who is in your corner", most=2_000)] = ""
    ally_help: Annotated[str, OptionSpec(label="How they help", most=2_000)] = ""
    ally_want: Annotated[str, OptionSpec(label="What they want", most=2_000)] = ""
    rival: Annotated[str, OptionSpec(label="Rival crew", most=2_000)] = ""
    rival_difference: Annotated[str, OptionSpec(label="How they differ", most=2_000)] = ""
    rival_enmity: Annotated[str, OptionSpec(label="Why you are enemies", most=2_000)] = ""


def short_name(answer: str) -> str:
    """Cut "Old Mirel, a fence by the docks" down to "Old Mirel"."""
    name = re.split(r"[,;:(\n]| [-–—] |(?<=\w{4})\. ", answer, maxsplit=1)[0]
    return " ".join(name.split())[:60].rstrip(". ")


def _update_card(turn: Turn, role: str, before: str, answer: str) -> None:
    """Make or rename the ally's or the rival's card, unless it was renamed by hand."""
    card, name = card_with_role(turn.state, role), short_name(answer)
    if not fold(name) or (card and card.name != short_name(before)):
        return
    name = unused_name(name, [each.name for each in sheets_in(turn.state) if each != card])
    if card:
        turn.change(card, name=name)
    else:
        add_card(turn, Card(name=name, kind=CARD_KINDS[role], role=role, pin=True))


class DescribeCrew(Edit):
    """Describe the crew: its name, hideout, ally and rival."""

    def sentence(self, turn: Turn, record: Record) -> str:
        return f"{turn.seat.name} writes on the crew's sheet."

    def set_values(self, turn: Turn) -> None:
        before = turn.state.the(Crew)
        super().set_values(turn)
        for role in CARD_KINDS:
            if (answer := getattr(turn.latest(before), role)) != getattr(before, role):
                _update_card(turn, role, getattr(before, role), answer)


CrewMove = make_edit_move(DescribeCrew, Crew, "crew")
