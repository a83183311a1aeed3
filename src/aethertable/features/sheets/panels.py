"""A helper for the panels of characters and cards."""

from collections.abc import Sequence

from msgspec.structs import replace

from aethertable.engine.model.previews import Offer
from aethertable.engine.model.records import Sheet


def offers_on(sheet: Sheet | None, offers: Sequence[Offer]) -> tuple[Offer, ...]:
    """Mark buttons as the GM's alone if only the GM may change the sheet."""
    if sheet and sheet.belongs_to_gm:
        return tuple(replace(each, gm_only=True) for each in offers)
    return tuple(offers)
