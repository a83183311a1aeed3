"""Saving and loading a hero's skills, items and spells with the hero's file."""

from typing import Any

import msgspec
from msgspec.structs import asdict

from aethertable.engine.game import CharacterExtras
from aethertable.engine.model.options import StoredCount
from aethertable.engine.model.records import Record
from aethertable.engine.model.state import State
from aethertable.engine.rules.turn import Turn
from aethertable.features.fields.numbers import ignore_missing_numbers
from aethertable.features.files.field_values import unpack_record
from aethertable.games.seacat.library.catalogue import add_to_library, find_namesake
from aethertable.games.seacat.records.calendar import Time
from aethertable.games.seacat.records.heroes import ActiveSpell, Hero, Skill
from aethertable.games.seacat.records.items import Item
from aethertable.games.seacat.records.spells import (
    KnownSpell,
    Spell,
    StudyState,
    own_copy,
    spells_of,
)
from aethertable.refusal import Refusal
from aethertable.text.phrases import listed
from aethertable.value import Value

Values = dict[str, Any]


class _SavedSpell(Value):
    """A known spell in a file. `tome` is an index into the file's items."""

    spell: Values
    study: StudyState = "unstudied"
    stored: bool = False
    tome: int | None = None
    barred: bool = False
    insight: bool = False


class _SavedActiveSpell(Value):
    spell: Values
    minutes_left: StoredCount | None = None
    anchor: int | None = None


class _SavedExtras(Value):
    skills: list[Values] = []
    items: list[Values] = []
    spells: list[_SavedSpell] = []
    active: list[_SavedActiveSpell] = []


def _values(record: Record, *also_left_out: str) -> Values:
    left_out = ("id", "audience", "character", "author", "listed", *also_left_out)
    return {name: value for name, value in asdict(record).items() if name not in left_out}


def _item_at(items: list[Item], place: int) -> Item:
    if not 0 <= place < len(items):
        raise Refusal("invalid", f"There is no item {place}.")
    return items[place]


class HeroExtras(CharacterExtras):
    """Leaves out spells that last for rounds or by focus, and unfinished study and hacking."""

    former_kinds = {"hero-dice": "clock"}

    def former_values(self, by_role: Values) -> Values:
        """In an old file, a maximum was set by hand unless it is 4 + 4 × level."""
        level = by_role.get("level", 0)
        if "max_life" not in by_role or not isinstance(level, int):
            return by_role
        return {"life_follows_level": by_role["max_life"] == 4 + 4 * level} | by_role

    def pack(self, state: State, character: Hero) -> Values:
        actives = state.of(character, ActiveSpell)
        lasting = [each for each in actives if each.last_round is None and not each.focus]
        anchoring = ["", *(each.id for each in lasting)]
        items = [each for each in state.of(character, Item) if each.anchors in anchoring]
        places = {each.id: place for place, each in enumerate(items)}
        anchors = {each.anchors: place for place, each in enumerate(items)}
        now = state.the(Time).minutes
        spells = [
            _SavedSpell(
                _values(spell),
                known.study,
                known.stored,
                places.get(known.tome),
                spell.id in character.barred,
                spell.id in character.insights,
            )
            for known, spell in spells_of(state, character)
        ]
        active = [
            _SavedActiveSpell(
                _values(each, "spell", "last_round", "last_minute", "cast_at", "focus"),
                None if each.last_minute is None else max(each.last_minute - now, 0),
                anchors.get(each.id),
            )
            for each in lasting
        ]
        skills = [_values(each) for each in state.of(character, Skill)]
        saved_items = [_values(each, "anchors") for each in items]
        return asdict(_SavedExtras(skills, saved_items, spells, active))

    def unpack(self, turn: Turn, character: Hero, packed: Values) -> None:
        file, whose = msgspec.convert(packed, _SavedExtras), character.id
        turn.add_all([unpack_record(Skill, each, character=whose) for each in file.skills])
        items = turn.add_all(
            [unpack_record(Item, each, character=whose, anchors="") for each in file.items]
        )
        for item in items:
            with ignore_missing_numbers():
                item.check(turn.state)
        differing = [_unpack_spell(turn, character, each, items) for each in file.spells]
        if names := listed([name for name in differing if name]):
            turn.say(f"This table's library has its own {names}, and that stands.", "warning")
        now = turn.state.the(Time).minutes
        for each in file.active:
            held = find_namesake(str(each.spell.get("name")), turn.state.all(Spell))
            ends = None if each.minutes_left is None else now + each.minutes_left
            own = {"spell": held.id if held else "", "last_minute": ends, "cast_at": now}
            active = turn.add(
                unpack_record(ActiveSpell, each.spell, character=whose, last_round=None, **own)
            )
            if each.anchor is not None:
                turn.change(_item_at(items, each.anchor), anchors=active.id)


def _unpack_spell(turn: Turn, hero: Hero, packed: _SavedSpell, items: list[Item]) -> str:
    """Give the hero a saved spell. Returns its name if the library's version is used instead."""
    theirs = unpack_record(Spell, packed.spell, author="")
    spell = find_namesake(theirs.name, turn.state.all(Spell)) or add_to_library(turn, theirs)
    if own_copy(turn.state, hero, spell):
        return spell.name
    tome = "" if packed.tome is None else _item_at(items, packed.tome).id
    turn.add(KnownSpell(hero.id, spell.id, packed.study, packed.stored, tome))
    if packed.barred:
        turn.change(hero, barred=(*turn.latest(hero).barred, spell.id))
    if packed.insight:
        turn.change(hero, insights=(*turn.latest(hero).insights, spell.id))
    return spell.name if _values(spell) != _values(theirs) else ""
