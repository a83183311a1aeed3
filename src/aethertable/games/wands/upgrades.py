"""Upgrades of Wands' stored changes, from each old format to the next."""

import re
from collections.abc import Mapping

from aethertable.engine.model.upgrades import Stored, Upgrades, give_card, id_named, last_value
from aethertable.text.names import fold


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


def _cards_for_ally_and_rival(log: list[Stored]) -> None:
    for role, kind in (("ally", "person"), ("rival", "group")):
        answer = last_value(log, "crew", role) or ""
        name = re.split(r"[,;:(\n]| [-–—] |(?<=\w{4})\. ", answer, maxsplit=1)[0]
        if fold(name := " ".join(name.split())[:60].rstrip(". ")):
            give_card(log, {"name": name, "kind": kind, "role": role, "pin": True})


UPGRADES: Upgrades = {1: _names_to_ids, 2: _cards_for_ally_and_rival}
