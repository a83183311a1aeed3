"""Upgrades of Hoist's stored changes, from each old format to the next."""

from collections.abc import Mapping

from aethertable.engine.model import upgrades
from aethertable.engine.model.upgrades import Stored, Upgrades


def _names_to_ids(change: Stored, records: Mapping[str, Stored]) -> None:
    move = upgrades.waiting_move(change)
    upgrades.resolve_name(move, "patient", "character", records)
    if move.get("choice") == "pass-living":
        upgrades.resolve_name(move, "text", "character", records, lost=False)


def _add_fields(log: list[Stored]) -> None:
    loads = ["Light", "Normal", "Heavy"]
    texts = ("Culture", "Bloodline", "Background", "Motivation")
    fields: list[Stored] = [
        {"record": "list", "name": "Special abilities", "role": "abilities"},
        {"record": "list", "name": "Gear", "role": "gear"},
        {"record": "text", "name": "Load", "role": "load", "choices": loads},
        {"record": "clock", "name": "XP", "role": "xp"},
        {"record": "text", "name": "XP trigger", "role": "xp-trigger"},
        *({"record": "text", "name": name, "role": name.lower()} for name in texts),
    ]
    upgrades.give_fields(log, fields)


UPGRADES: Upgrades = {1: _names_to_ids, 2: _add_fields}
