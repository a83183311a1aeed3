"""The moves on pictures, with their forms."""

from aethertable.engine.model.previews import Offer
from aethertable.engine.model.records import Sheet
from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import Form, Given, offer
from aethertable.features.sheets.pictures import RemovePicture, SetPicture


def _remove_picture_offer(state: State, given: Given) -> tuple[Offer, ...]:
    if not (given.get("on") and state.by_ref(Sheet, given["on"]).picture):
        return ()
    return (offer("Remove the picture", RemovePicture, instant=True, on=given["on"]),)


PICTURE_FORMS = [
    Form(SetPicture, "Picture", verb="Use it", rule="cards", related=_remove_picture_offer),
    Form(RemovePicture, "Remove a picture", verb="Remove", rule="cards"),
]
