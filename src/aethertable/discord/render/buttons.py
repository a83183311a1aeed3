"""Buttons that several kinds of message share."""

from aethertable.discord.actions import Action, Button, Draft, Look, Play, Sit
from aethertable.engine.model.options import options_of
from aethertable.engine.model.previews import Offer
from aethertable.engine.table.seen import SeenTable

TAKE_A_SEAT = Button("Take a seat", Sit(), style="primary")
WHAT_NOW = Button("What now?", Look("guide"))


def action_for(table: SeenTable, offer: Offer, back: str = "", **about: str) -> Action:
    """`about` is what the offer stands beside, for a move that has such an option."""
    taken = options_of(table.game.move(offer.move))
    data = {name: about[name] for name in about if name in taken} | offer.as_data()
    return Play(data, back) if offer.instant else Draft(data, back)
