"""Upgrades of Hoist's stored changes, from each old format to the next."""

from collections.abc import Mapping

from aethertable.engine.model.upgrades import (
    Stored,
    Upgrades,
    give_fields,
    resolve_name,
    waiting_move,
)


def _names_to_ids(change: Stored, records: Mapping[str, Stored]) -> None:
    move = waiting_move(change)
    resolve_name(move, "patient", "character", records)
    if move.get("choice") == "pass-living":
        resolve_name(move, "text", "character", records, lost=False)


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
    give_fields(log, fields)


UPGRADES: Upgrades = {1: _names_to_ids, 2: _add_fields}
