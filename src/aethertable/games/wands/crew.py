"""The crew, which the players make together."""

from typing import Annotated

from aethertable.engine.model.options import OptionSpec
from aethertable.engine.model.records import Record
from aethertable.engine.rules.turn import Turn
from aethertable.features.common.edits import Edit, make_edit_move
from aethertable.games.wands.ally_and_rival import CARD_KINDS, update_card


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


class DescribeCrew(Edit):
    """Describe the crew: its name, hideout, ally and rival."""

    def sentence(self, turn: Turn, record: Record) -> str:
        return f"{turn.seat.name} writes on the crew's sheet."

    def set_values(self, turn: Turn) -> None:
        before = turn.state.the(Crew)
        super().set_values(turn)
        for role in CARD_KINDS:
            if (answer := getattr(turn.latest(before), role)) != getattr(before, role):
                update_card(turn, role, getattr(before, role), answer)


CrewMove = make_edit_move(DescribeCrew, Crew, "crew")
