"""Upgrades of the stored changes of Æther Jacks, from each old format to the next."""

from aethertable.engine.model.upgrades import Stored, Upgrades, give_card, give_fields, last_value
from aethertable.text.names import fold


def _add_fields_and_mark(log: list[Stored]) -> None:
    lists = ("Passives", "Augments", "Trinkets")
    of_a_jack: list[Stored] = [
        {"record": "clock", "name": "Level", "role": "level", "value": 1},
        {"record": "clock", "name": "Experience", "role": "experience"},
        *({"record": "list", "name": name, "role": name.lower()} for name in lists),
        {"record": "text", "name": "Pilot", "role": "pilot"},
    ]
    give_fields(log, of_a_jack)
    secret: Stored = {"own_secret": True, "audience": []}
    of_a_mark: list[Stored] = [
        {"record": "list", "name": "Natures", "role": "natures"},
        {"record": "list", "name": "Scenes", "role": "scenes"} | secret,
        {"record": "text", "name": "Secrets", "role": "secrets"} | secret,
        {"record": "clock", "name": "Chaos limit", "role": "chaos-limit"} | secret,
    ]
    if fold(mark := last_value(log, "dream", "mark") or ""):
        card = {"name": mark, "kind": "person", "role": "mark", "pin": True, "shared": False}
        give_card(log, card, of_a_mark)


UPGRADES: Upgrades = {2: _add_fields_and_mark}
