"""What brings Hoist's stored changes from each old format to the next."""

from collections.abc import Mapping

from aethertable.kit import Stored, Upgrade, pin_name, waiting_move


def _names_to_ids(change: Stored, records: Mapping[str, Stored]) -> None:
    move = waiting_move(change)
    pin_name(move, "patient", "character", records)
    if move.get("choice") == "pass-living":
        pin_name(move, "text", "character", records, lost=False)


UPGRADES: dict[int, Upgrade] = {1: _names_to_ids}
