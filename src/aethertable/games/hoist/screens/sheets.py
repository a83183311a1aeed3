"""A sailor's sheet, and the panel that asks for a ship."""

from typing import Literal, get_args

from msgspec.structs import replace

from aethertable.engine.model.previews import Offer
from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import offer
from aethertable.engine.ui.panels import Item, Panel, Rating, Section, Track, Vital
from aethertable.features.cards.records import card_with_role
from aethertable.games.hoist import bindings
from aethertable.games.hoist.bindings import BINDINGS, CONSUMING, Spell
from aethertable.games.hoist.characters import (
    ACTIONS,
    ATTRIBUTES,
    COUNTERS,
    Adjust,
    HoistSettings,
    Sailor,
)
from aethertable.games.hoist.rolls import Roll, RollAttribute
from aethertable.games.hoist.ship import AddShip
from aethertable.games.hoist.spellcasting import Cast
from aethertable.text.phrases import filled, titled

_ANY_SPELL = replace(offer("Allow any spell", Cast), gm_only=True)


def sheet(state: State, sailor: Sailor) -> Panel:
    actions = tuple(_action(sailor, name) for name in ACTIONS)
    attributes = tuple(_attribute(sailor, name) for name in ATTRIBUTES)
    scars = tuple(Item("Scar", scar, look="scar") for scar in sailor.scars)
    sections = (
        *_magic(state, sailor),
        Section("Actions", actions, rule="rolling"),
        Section("Toll", (*(_counter(sailor, key) for key in COUNTERS), *scars), rule="sheet"),
        Section("Attributes", attributes, rule="attributes"),
    )
    tags = filled(titled(sailor.profession), "Lost in the Etherwave" if sailor.lost else "")
    worse = {"Harm": sailor.harm, "Dark Mark": sailor.dark_mark}
    tolls = [f"Stress {sailor.stress}", *(f"{name} {n}" for name, n in worse.items() if n)]
    summary = " · ".join(tolls)
    numbers = {"Stress": sailor.stress, **worse, "Twists": sailor.twists}
    vitals = tuple(Vital(label, str(number)) for label, number in numbers.items())
    panel = Panel(sailor.id, sailor.name, sections, summary, tags, vitals=vitals)
    return panel.without_offers() if sailor.lost else panel


def _action(sailor: Sailor, name: str) -> Rating:
    use = offer(f"Roll {titled(name)}", Roll, action=name)
    if name == "channel":
        use = offer("Cast with Channel", Cast)
    return Rating(titled(name), sailor.rating(name), 5, offer=use)


def _attribute(sailor: Sailor, name: str) -> Rating:
    use = offer(f"Resist with {titled(name)}", RollAttribute, attribute=name)
    return Rating(titled(name), sailor.rating(name), 5, offer=use)


def _counter(sailor: Sailor, key: str) -> Track:
    offers = (
        offer("−1", Adjust, instant=True, counter=key, by=-1),
        offer("+1", Adjust, instant=True, counter=key),
    )
    shape: Literal["tally", "count"] = "tally" if key == "stress" else "count"
    value = sailor.rating(key.replace("-", "_"))
    return Track(COUNTERS[key], value, 0, shape, offers=offers, nudges=offers)


def _magic(state: State, sailor: Sailor) -> list[Section]:
    settings = state.the(HoistSettings)
    if not sailor.channel:
        return [Section("Magic", offers=(_ANY_SPELL,), note="Casting needs a dot in Channel.")]

    def spell(key: Spell) -> Rating:
        price = "Lost" if key in CONSUMING else str(bindings.price(key, sailor.profession))
        cast = offer(f"Cast {bindings.NAMES[key]}", Cast, spell=key)
        coin = key if key in BINDINGS else "gold" if key in usual else ""
        return Rating(
            bindings.NAMES[key], 0, text=price, offer=cast, hint=bindings.EXAMPLES[key], look=coin
        )

    spells: list[Spell] = [
        key
        for key in get_args(Spell)
        if not bindings.why_forbidden(key, sailor.profession, sailor.channel, settings)
    ]
    usual = [
        key
        for key in spells
        if key in BINDINGS or (key, sailor.profession) == ("gate", "navigator")
    ]
    special = tuple(spell(key) for key in spells if key not in usual)
    return [
        Section(
            "Cast", tuple(map(spell, usual)), (*_healing(state, spells), _ANY_SPELL), rule="casting"
        ),
        Section("Special workings", special, folded=True),
    ]


def _healing(state: State, spells: list[Spell]) -> tuple[Offer, ...]:
    return tuple(
        offer(f"Heal {name}", Cast, spell=binding, patient=patient)
        for name, patient, binding in state.cached(_patients)
        if binding in spells
    )


def _patients(state: State) -> list[tuple[str, str, Spell | None]]:
    """List each harmed sailor's name and ref, with the Binding that would heal them."""
    hurt = (each for each in state.all(Sailor) if each.harm and not each.lost)
    return [(each.name, each.ref, bindings.healing_binding(each.harm)) for each in hurt]


def board(state: State) -> list[Panel]:
    naming = Section(
        offers=(offer("Name the ship", AddShip),),
        empty="The crew has none yet. Her card will hold whatever is aboard.",
    )
    return [] if card_with_role(state, "ship") else [Panel("ship", "The ship", (naming,))]
