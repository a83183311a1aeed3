"""What old records become. That depends only on the old records of the moment, not on their past.

So an undo that brings back an old sheet brings back the same new one.
"""

from collections.abc import Collection
from functools import cache
from typing import Any

from aethertable.engine.model.upgrades import Stored
from aethertable.rulesets.language.keys import key_of
from aethertable.store.formats.format_6.conversions import (
    FIELD_DEFAULTS,
    Conversion,
    Declared,
    Layout,
)
from aethertable.store.formats.format_6.house_rules import Renamed
from aethertable.store.formats.format_6.saved_rolls import with_refs
from aethertable.store.formats.format_6.survey import Survey
from aethertable.text.names import plain_spelling

Group = dict[str, Stored]
"""A sheet with its fields, or a record by itself, by id. Each has its `record` and `audience`."""

_TEMPLATE = "blank"
"""The id of the sheet whose fields are copied to every new character."""
_QUESTION: Stored = {
    "record": "question",
    "asks": "player",
    "seat": "",
    "card": "",
    "asked_by": "",
    "held": {},
    "chosen": [],
    "outcome": None,
    "result": "",
    "event": "",
}


class Converter:
    def __init__(self, conversion: Conversion, survey: Survey, renamed: Renamed) -> None:
        self._conversion, self._survey, self._renamed = conversion, survey, renamed
        self.retired_kinds = conversion.questions.keys()
        self.kinds = {"character", "card", *FIELD_DEFAULTS, *conversion.questions}
        self._moved = {each.attribute for each in conversion.character if each.source == "sheet"}
        self._new_ids = cache(self._reserve_ids)
        self._new_field = cache(self._make_field)
        self._roll = cache(self._make_roll)

    def converted(self, id: str, group: Group, settings: Stored) -> Group:
        """The new records for some old ones. One that has not changed is the same object."""
        head, conversion = group.get(id, {}), self._conversion
        kind = head.get("record", "")
        if kind == "character":
            sheet = {name: value for name, value in head.items() if name not in self._moved}
            return {id: sheet} | self._fields(id, group, conversion.character, settings)
        if kind == "card":
            return self._card(id, group)
        if kind in conversion.questions:
            about = {"audience": head["audience"], "character": head["character"]}
            return {id: _QUESTION | about | conversion.questions[kind](head)}
        if kind in FIELD_DEFAULTS:
            return {id: self._under_house_rules(head)}
        return self._template(group) if id == _TEMPLATE else group

    def _card(self, id: str, group: Group) -> Group:
        """A card with a role is of the file's kind of that name, unless it was given another."""
        card = {"kind": "", "role": "", "template": ""} | group[id]
        if not (layout := self._conversion.cards.get(card["role"])):
            return group
        if card["template"] or card["kind"] != "thing":
            return group | {id: card}
        return {id: card | {"template": card["role"]}} | self._fields(id, group, layout, None)

    def _fields(self, id: str, group: Group, layout: Layout, settings: Stored | None) -> Group:
        sheet, holders = group[id], self._holders(group, id, layout)
        values = {
            each: group[holders[each]][each.value_name] if each in holders else _value(sheet, each)
            for each in layout
        }
        by_role = {each.role: value for each, value in values.items()}
        worked_out = {} if settings is None else self._conversion.work_out(by_role, settings)
        fields = self._others(id, group, layout, holders.values())
        new_ids = self._new_ids(id, layout)
        for each, value in values.items():
            own = worked_out.get(each.role, {})
            if each in holders:
                fields[holders[each]] = self._taken_over(group[holders[each]], each, layout) | own
                continue
            value = tuple(value) if each.kind == "list" else own.get("value", value)
            field = self._new_field(new_ids[each], id, each, value, own.get("most"))
            is_open = sheet["audience"] is None
            fields[new_ids[each]] = field if is_open else field | {"audience": sheet["audience"]}
        return fields

    def _template(self, group: Group) -> Group:
        """The template gets the numbers that its rolls use, as it does when a roll is copied."""
        layout = self._conversion.character
        holders = self._holders(group, _TEMPLATE, layout)
        fields = self._others(_TEMPLATE, group, layout, holders.values())
        rolls = " ".join(each.get("expression", "") for each in fields.values())
        for each, id in self._new_ids(_TEMPLATE, layout).items():
            if each in holders:
                # A new character's word is chosen afresh, and a choice cannot be cleared.
                fields[holders[each]] = group[holders[each]] | (
                    {"text": ""} if each.choices else {}
                )
            elif f"@{{#{id}}}" in rolls:
                fields[id] = self._new_field(id, _TEMPLATE, each, each.empty, None)
        return fields

    def _holders(self, group: Group, sheet: str, layout: Layout) -> dict[Declared, str]:
        """The old fields that the file takes over: each has the role, or else the name."""
        free = [(id, e) for id, e in sorted(group.items()) if id != sheet and not e["key"]]
        by_role = {each["role"]: id for id, each in free if each["role"]}
        by_name = {key_of(e["name"]): id for id, e in free if not (e["role"] or e["own_secret"])}
        holders = {}
        for each in (each for each in layout if each.source == "field"):
            for id in filter(None, (by_name.get(each.key), by_role.get(each.role))):
                if group[id]["record"] == each.record:
                    holders[each] = id
        return holders

    def _taken_over(self, field: Stored, rule: Declared, layout: Layout) -> Stored:
        """A name that was given by hand stays, unless another of the file's fields has it."""
        name = field["name"]
        if key_of(name) != rule.key and key_of(name) in _keys_of(layout):
            name = self._survey.free_name(name)
        return field | rule.shape(field[rule.value_name]) | {"name": name}

    def _others(self, sheet: str, group: Group, layout: Layout, holders: Collection[str]) -> Group:
        """The fields that the game's file does not take over, which must keep out of its way."""
        others = {}
        needs_refs = self._conversion.rolls_need_refs and layout is self._conversion.character
        for id, old in group.items():
            if id == sheet or id in holders:
                continue
            field = self._under_house_rules(old)
            values: Stored = {"role": ""}
            if key_of(field["name"]) in _keys_of(layout):
                values["name"] = self._survey.free_name(field["name"])
            if "expression" in field and needs_refs:
                values["expression"] = self._roll(sheet, field["expression"])
            others[id] = field if values.items() <= field.items() else field | values
        return others

    def _under_house_rules(self, field: Stored) -> Stored:
        if not (self._renamed and field["key"]):
            return field
        values: Stored = {}
        if new_key := self._renamed.get(("fields", field["key"])):
            values["key"] = new_key
            if key_of(field["name"]) == field["key"]:
                values["name"] = self._survey.free_name(field["name"])
        if ("sections", key_of(field["section"])) in self._renamed:
            values["section"] = self._survey.free_name(field["section"])
        return field | values if values else field

    def _reserve_ids(self, sheet: str, layout: Layout) -> dict[Declared, str]:
        """Set ids aside for a sheet's new fields, in the entry that made it."""
        seq = "1" if sheet == _TEMPLATE else sheet.partition(".")[0]
        return {each: self._survey.new_id(seq) for each in layout}

    @staticmethod
    def _make_field(id: str, sheet: str, rule: Declared, value: Any, most: int | None) -> Stored:
        seq, count = map(int, id.split("."))
        field = {"record": rule.record, "audience": None} | FIELD_DEFAULTS[rule.record]
        field |= {"name": rule.name, "sheet": sheet, "place": 1_000 * seq + count - 2}
        # A line of a list cannot break.
        is_list = rule.kind == "list"
        field[rule.value_name] = [" ".join(e.splitlines()) for e in value] if is_list else value
        return field | rule.shape(value) | ({} if most is None else {"most": most})

    def _make_roll(self, sheet: str, expression: str) -> str:
        ids = {
            plain_spelling(rule.name): id
            for rule, id in self._new_ids(sheet, self._conversion.character).items()
            if rule.record == "clock" and rule.source in ("sheet", "derived")
        }
        return with_refs(expression, ids)


@cache
def _keys_of(layout: Layout) -> set[str]:
    return {each.key for each in layout}


def _value(sheet: Stored, rule: Declared) -> Any:
    value = sheet.get(rule.attribute) if rule.source == "sheet" else None
    return rule.empty if value is None else int(value) if rule.kind == "flag" else value
