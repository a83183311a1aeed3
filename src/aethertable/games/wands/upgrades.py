"""What brings Wands' stored changes from each old format to the next."""

from collections.abc import Mapping

from aethertable.kit import Stored, Upgrade, id_named


def _names_to_ids(change: Stored, records: Mapping[str, Stored]) -> None:
    was, now = change.get("was") or {}, change.get("now") or {}
    if change["kind"] == "character":
        held = records[change["id"]]["helpers"] if was else []
        if "helpers" in was:
            was["helpers"] = held
        if now.get("helpers"):
            # Helpers were only ever added one at a time, or all cleared.
            now["helpers"] = [*held, id_named(records, "character", now["helpers"][-1])]
    elif change["kind"] == "project":
        for values in (was, now):
            if name := values.pop("name", None):
                printed = {"Summoning": "summoning", "Vessel": "vessel"}
                values["blueprint"] = printed.get(name) or id_named(records, "blueprint", name)


UPGRADES: dict[int, Upgrade] = {1: _names_to_ids}
