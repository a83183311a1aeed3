"""The keys that the game adds to the JSON of a table and of a hero."""

from typing import Any

from aethertable.engine.model.records import option_values
from aethertable.engine.model.state import State
from aethertable.games.seacat.records.calendar import Side, Time
from aethertable.games.seacat.records.heroes import (
    POOLS,
    ActiveSpell,
    Hero,
    Skill,
    maximum,
    reserved,
)
from aethertable.games.seacat.records.items import Item
from aethertable.games.seacat.records.spells import Spell, Tag, spells_of, stones_and_capacity
from aethertable.value import Reply


class WorldView(Reply):
    round: int | None
    initiative: Side | None
    minutes: int
    date: str
    spells: list[dict[str, Any]]
    tags: list[dict[str, str]]


class ActiveView(Reply):
    name: str
    reserved: dict[str, int]
    focus: bool


class HeroView(Reply):
    """Each maximum is less what is reserved."""

    max_life: int
    max_strength: int
    max_endurance: int
    max_agility: int
    max_charisma: int
    max_aura: int
    max_thought: int
    reserved: dict[str, int]
    skills: list[dict[str, Any]]
    spells: list[dict[str, Any]]
    active: list[ActiveView]
    items: list[dict[str, Any]]
    stones: int
    capacity: int | None
    defence: int


def _spell_view(spell: Spell) -> dict[str, Any]:
    return option_values(spell) | {"columns": dict(spell.own)}


def table_view(state: State) -> WorldView:
    time = state.the(Time)
    return WorldView(
        round=time.round_shown if time.conflict else None,
        initiative=time.first,
        minutes=time.minutes,
        date=time.date,
        spells=[_spell_view(spell) for spell in state.all(Spell)],
        tags=[option_values(tag) for tag in state.all(Tag)],
    )


def character_view(state: State, hero: Hero) -> HeroView:
    return HeroView(
        **{f"max_{pool}": maximum(state, hero, pool) for pool in POOLS},
        reserved={pool: held for pool in POOLS if (held := reserved(state, hero, pool))},
        skills=[option_values(skill) for skill in state.of(hero, Skill)],
        spells=[
            _spell_view(spell) | {"study": known.study, "stored": known.stored}
            for known, spell in spells_of(state, hero)
        ],
        active=[
            ActiveView(
                name=each.name, reserved=dict(each.paid if each.reserves else ()), focus=each.focus
            )
            for each in state.of(hero, ActiveSpell)
        ],
        items=[option_values(item) for item in state.of(hero, Item)],
        stones=stones_and_capacity(state, hero)[0],
        capacity=hero.points(state, "capacity") or None,
        defence=hero.defence(state),
    )
