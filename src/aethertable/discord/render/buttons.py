"""Buttons that several kinds of message share."""

from aethertable.discord.actions import Action, Button, Draft, Look, Play, Sit
from aethertable.engine.model.previews import Offer
from aethertable.engine.table.seen import SeenTable
from aethertable.present.forms.open_form import offer_data

TAKE_A_SEAT = Button("Take a seat", Sit(), style="primary")
WHAT_NOW = Button("What now?", Look("guide"))


def action_for(table: SeenTable, offer: Offer, back: str = "", **context: str) -> Action:
    """Make an offer's move at once, or else open its form."""
    data = offer_data(table.game, offer, context)
    return Play(data, back) if offer.instant else Draft(data, back)
