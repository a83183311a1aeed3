"""A sailor's sheet, and the panel that asks for a ship."""

from typing import Literal, get_args

from msgspec.structs import replace

from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import offer
from aethertable.engine.ui.panels import Item, Panel, Rating, Section, Track, Vital
from aethertable.features.cards.records import card_with_role
from aethertable.games.hoist import bindings, characters
from aethertable.games.hoist.characters import Adjust, HoistSettings, Sailor
from aethertable.games.hoist.rolls import Roll, RollAttribute
from aethertable.games.hoist.ship import AddShip
from aethertable.games.hoist.spellcasting import Cast
from aethertable.text.phrases import filled, titled

_ANY_SPELL = replace(offer("Allow any spell", Cast), gm_only=True)


def sheet(state: State, sailor: Sailor, drawn: Panel) -> Panel:
    own = _own_sheet(state, sailor)
    return replace(own, sections=own.sections + drawn.sections, vitals=own.vitals + drawn.vitals)


def _own_sheet(state: State, sailor: Sailor) -> Panel:
    actions = tuple(_rating(sailor, name) for name in characters.ACTIONS)
    attributes = tuple(_rating(sailor, name) for name in characters.ATTRIBUTES)
    counters = tuple(_counter(sailor, key) for key in characters.COUNTERS)
    scars = tuple(Item("Scar", scar, look="scar") for scar in sailor.scars)
    sections = (
        *_magic(state, sailor),
        Section("Actions", actions, rule="rolling"),
        Section("Toll", counters + scars, rule="sheet"),
        Section("Attributes", attributes, rule="attributes"),
    )
    tags = filled(titled(sailor.profession), "Lost in the Etherwave" if sailor.lost else "")
    tolls = {"Stress": sailor.stress, "Harm": sailor.harm, "Dark Mark": sailor.dark_mark}
    summary = " · ".join(f"{label} {n}" for label, n in tolls.items() if n or label == "Stress")
    vitals = tuple(Vital(label, str(n)) for label, n in (tolls | {"Twists": sailor.twists}).items())
    panel = Panel(sailor.id, sailor.name, sections, summary, tags, vitals=vitals)
    return panel.without_offers() if sailor.lost else panel


def _rating(sailor: Sailor, name: str) -> Rating:
    if name in characters.ATTRIBUTES:
        use = offer(f"Resist with {titled(name)}", RollAttribute, attribute=name)
    elif name == "channel":
        use = offer("Cast with Channel", Cast)
    else:
        use = offer(f"Roll {titled(name)}", Roll, action=name)
    return Rating(titled(name), sailor.rating(name), 5, offer=use)


def _counter(sailor: Sailor, key: str) -> Track:
    offers = (
        offer("−1", Adjust, instant=True, counter=key, by=-1),
        offer("+1", Adjust, instant=True, counter=key),
    )
    shape: Literal["tally", "count"] = "tally" if key == "stress" else "count"
    value = sailor.rating(key.replace("-", "_"))
    return Track(characters.COUNTERS[key], value, 0, shape, offers=offers, nudges=offers)


def _magic(state: State, sailor: Sailor) -> list[Section]:
    settings = state.the(HoistSettings)
    if not sailor.channel:
        return [Section("Magic", offers=(_ANY_SPELL,), note="Casting needs a dot in Channel.")]

    allowed = [
        spell
        for spell in get_args(bindings.Spell)
        if not bindings.why_forbidden(spell, sailor.profession, sailor.channel, settings)
    ]
    spells = [_spell(sailor, spell) for spell in allowed]
    usual = tuple(each for each in spells if each.look)
    special = tuple(each for each in spells if not each.look)
    healing = (
        offer(f"Heal {name}", Cast, spell=binding, patient=patient)
        for name, patient, binding in state.cached(_patients)
        if binding in allowed
    )
    return [
        Section("Cast", usual, (*healing, _ANY_SPELL), rule="casting"),
        Section("Special workings", special, folded=True),
    ]


def _spell(sailor: Sailor, spell: bindings.Spell) -> Rating:
    """Draw a spell and its price. A Binding has the look of its metal, and a special has none."""
    name, price = bindings.NAMES[spell], bindings.price(spell, sailor.profession)
    text = "Lost" if spell in bindings.CONSUMING else str(price)
    binding = "gold" if (spell, sailor.profession) == ("gate", "navigator") else spell
    metal = binding if binding in bindings.BINDINGS else ""
    cast = offer(f"Cast {name}", Cast, spell=spell)
    return Rating(name, 0, text=text, offer=cast, hint=bindings.EXAMPLES[spell], look=metal)


def _patients(state: State) -> list[tuple[str, str, bindings.Spell]]:
    """List each harmed sailor's name and ref, with the Binding that would heal them."""
    hurt = (each for each in state.all(Sailor) if each.harm and not each.lost)
    return [(each.name, each.ref, bindings.healing_binding(each.harm)) for each in hurt]


def board(state: State) -> list[Panel]:
    naming = Section(
        offers=(offer("Name the ship", AddShip),),
        empty="The crew has none yet. Her card will hold whatever is aboard.",
    )
    return [] if card_with_role(state, "ship") else [Panel("ship", "The ship", (naming,))]
