"""Upgrades of Seacat's stored changes, from each old format to the next."""

from collections.abc import Mapping

from aethertable.engine.model import upgrades
from aethertable.engine.model.upgrades import Stored, Upgrades


def _names_to_ids(change: Stored, records: Mapping[str, Stored]) -> None:
    was, now = change.get("was"), change.get("now")
    if move := upgrades.waiting_move(change):
        _resolve_names(move, change["now"]["character"], records)
    elif change["kind"] == "active" and now and not was:
        now["spell"] = upgrades.id_named(records, "spell", now["name"])
    elif change["kind"] == "active" and was and not now:
        was["spell"] = records[change["id"]]["spell"]
    elif change["kind"] == "quirk" and was:
        held = was["suggestions"] = records[change["id"]]["suggestions"]
        if now:
            player, text = now["suggestions"][-1]
            seat = upgrades.id_named(records, "seat", player, removed=False)
            now["suggestions"] = [*held, [seat or upgrades.id_named(records, "seat", player), text]]


def _resolve_names(move: Stored, hero: str, records: Mapping[str, Stored]) -> None:
    upgrades.resolve_name(move, "skill", "skill", records, character=hero)
    if move["move"] == "imbue":
        upgrades.resolve_name(move, "spell", "active", records, character=hero)
        return
    known = (each for each in records.values() if each["record"] == "known-spell")
    spells = {each["spell"]: records[each["spell"]] for each in known if each["character"] == hero}
    upgrades.resolve_name(move, "spell", "spell", spells)


def _add_fields(log: list[Stored]) -> None:
    fields = [
        {"record": "hero-dice", "name": "Hero dice", "role": "hero-dice"},
        {"record": "clock", "name": "Armour", "role": "armour"},
        {"record": "clock", "name": "Defence bonus", "role": "defence-bonus"},
        {"record": "clock", "name": "Cash", "role": "cash"},
        {"record": "clock", "name": "Experience", "role": "experience"},
    ]
    upgrades.give_fields(log, fields)


UPGRADES: Upgrades = {1: _names_to_ids, 2: _add_fields}
