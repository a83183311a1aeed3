"""The moves on pictures, with their forms."""

from aethertable.engine.model.previews import Offer
from aethertable.engine.model.records import Sheet
from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import Given, offer
from aethertable.features.sheets.pictures import RemovePicture


def _removing_picture(state: State, given: Given) -> tuple[Offer, ...]:
    if not (given.get("on") and state.by_ref(Sheet, given["on"]).picture):
        return ()
    return (offer("Remove the picture", RemovePicture, instant=True, on=given["on"]),)
