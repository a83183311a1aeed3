"""What the panels of characters and cards have in common."""

from collections.abc import Sequence

from msgspec.structs import replace

from aethertable.engine.model.previews import Offer
from aethertable.engine.model.records import Sheet


def offers_on(sheet: Sheet | None, offers: Sequence[Offer]) -> tuple[Offer, ...]:
    if sheet and sheet.belongs_to_gm:
        return tuple(replace(each, gm_only=True) for each in offers)
    return tuple(offers)
