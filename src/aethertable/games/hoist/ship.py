"""The crew's ship: a card that everyone shares."""

from typing import Annotated

from msgspec.structs import replace

from aethertable.engine.model.options import Name, OptionSpec
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.turn import Turn
from aethertable.features.cards.records import Card, add_card, card_with_role
from aethertable.refusal import Refusal
from aethertable.rulesets.cores.registry import rules_in


class AddShip(Move, tag="add-ship"):
    """Name the crew's ship. Give its card whatever numbers your book does."""

    name: Name
    text: Annotated[str, OptionSpec(label="Description", most=2_000)] = ""

    def decide(self, turn: Turn) -> None:
        if held := card_with_role(turn.state, "ship"):
            raise Refusal(
                "no-change", f"The crew's ship is {held.name}; change or remove its card."
            )
        ship = Card(name=self.name, kind="thing", text=self.text, role="ship", pin=True)
        is_described = "ship" in rules_in(turn.state).cards
        add_card(turn, replace(ship, template="ship") if is_described else ship)
        turn.say(f"The crew sails in {self.name}.")
