"""A Jack's sheet, the dream's panel, and the game's additions to cards and fields."""

from msgspec.structs import replace

from aethertable.engine.model.previews import Offer
from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import offer
from aethertable.engine.ui.panels import Item, Panel, Rating, Section, Track, Vital, facts
from aethertable.features.cards.records import Card, card_with_role
from aethertable.features.fields.records import Clock, Field, field_with_role
from aethertable.games.jacks.abilities import Ability, AddAbility, LevelUp, UseAbility
from aethertable.games.jacks.characters import Jack
from aethertable.games.jacks.condition_moves import (
    AddCondition,
    AfflictOccupant,
    ClearCondition,
    conditions_of,
)
from aethertable.games.jacks.conditions import AETHERS, ALL_SIX, count_for, effect_of
from aethertable.games.jacks.dream import (
    MOST_CHAOS,
    Dream,
    Interaction,
    Rounds,
    SetHostility,
    hostility_of,
)
from aethertable.games.jacks.new_dream import DreamMove, NewDream
from aethertable.games.jacks.occupants import name_of_mark
from aethertable.games.jacks.rolls import DecisiveRoll, Roll, Weave
from aethertable.games.jacks.rounds import Acted, EndRounds, NextRound, yet_to_act
from aethertable.games.jacks.wake_checks import BringBack, CallWakeCheck, MoveChaos
from aethertable.games.jacks.weapons import AddWeapon, Attack, Weapon
from aethertable.text.phrases import filled, signed, titled


def sheet(state: State, jack: Jack, drawn: Panel) -> Panel:
    own = _own_sheet(state, jack)
    return replace(own, sections=own.sections + drawn.sections, vitals=own.vitals + drawn.vitals)


def _own_sheet(state: State, jack: Jack) -> Panel:
    modifier = f"({signed(jack.memento_modifier)})" if jack.memento_modifier else ""
    halving = "(halves the distance of chaos)" if jack.memento_halves else ""
    about = facts(
        affinity=titled(jack.affinity) if jack.affinity != "none" else "",
        memento=" ".join(filled(jack.memento, modifier, halving)),
        chaos_limit=str(jack.chaos_limit),
    )
    rounds = state.the(Rounds)
    acted = jack.id in rounds.acted
    acting = offer("Not yet acted" if acted else "Mark as acted", Acted, instant=True, clear=acted)
    gaining = (offer("Add an ability", AddAbility), offer("Add a weapon", AddWeapon, on=jack.ref))
    sections = (
        Section(offers=(acting,) if rounds.number and not jack.awake else ()),
        _rolls(jack, Roll, "Roll {}", "Roll with no Æther"),
        replace(_rolls(jack, Weave, "Weave with {}", "Weave with no Æther"), on_paper=False),
        _conditions(jack),
        Section("About", about, gaining),
    )
    tags = filled(jack.specialisation, "Awake" if jack.awake else "", "Has acted" if acted else "")
    plight = Vital("Awake", "") if jack.awake else Vital("Conditions", str(len(jack.conditions)))
    vitals = (plight, *(Vital(titled(each), signed(jack.current(each))) for each in AETHERS))
    return Panel(jack.id, jack.name, sections, ", ".join(jack.conditions), tags, vitals=vitals)


def _rolls(jack: Jack, move: type[DecisiveRoll], label: str, unaided_label: str) -> Section:
    ratings = []
    for aether in AETHERS:
        base, now = getattr(jack, aether), jack.current(aether)
        roll = None if jack.awake else offer(label.format(titled(aether)), move, aether=aether)
        hint = "" if base == now else f"{signed(base)} before conditions"
        ratings.append(Rating(titled(aether), now, text=signed(now), offer=roll, hint=hint))
    unaided = () if jack.awake else (offer(unaided_label, move, aether=None),)
    return Section(move.name_of_roll, tuple(ratings), unaided, rule=move.rule)


def _conditions(jack: Jack) -> Section:
    items = []
    for name in jack.conditions:
        clear = offer("Clear", ClearCondition, instant=True, condition=name)
        items.append(Item(name, effect_of(name), offers=(clear,)))
    back, check = offer("Bring back", BringBack), offer("Call a wake check", CallWakeCheck)
    offers = (offer("Add a condition", AddCondition), back if jack.awake else check)
    empty = "None. They stand in for health."
    return Section("Conditions", tuple(items), offers, rule="conditions", empty=empty)


def board(state: State) -> list[Panel]:
    dream = state.the(Dream)
    shifts = (
        offer("Toward order", MoveChaos, instant=True, by=-1),
        offer("Toward chaos", MoveChaos, instant=True),
    )
    chaos = Track("Chaos Scale", dream.chaos, MOST_CHAOS, "gauge", ends=("Order", "Chaos"))
    chaos = replace(chaos, offers=shifts, nudges=shifts, watched=True, rule="chaos")
    controls = (
        offer("Describe the dream", DreamMove),
        offer("Set Hostility", SetHostility),
        offer("New dream", NewDream),
    )
    card, name = card_with_role(state, "mark"), name_of_mark(state)
    marks = () if card and card.pin and not card.secret else _mark_ratings(state)
    sections = (
        Section(parts=(chaos, *_hostility(state)), note=dream.description),
        _rounds(state),
        Section(f"The Mark: {name}" if name else "The Mark", marks, rule="aethers"),
        Section(offers=controls),
    )
    return [Panel("dream", dream.name or "The dream", sections)]


def _hostility(state: State) -> list[Track]:
    hostility = hostility_of(state)
    if hostility.value is None:
        return []
    shifts = (
        offer("It went well", Interaction, instant=True, went="well"),
        offer("It went badly", Interaction, instant=True, went="badly"),
    )
    value, note = hostility.value, "Secret" if hostility.secret else ""
    return [Track("Hostility", value, 20, "bar", note, offers=shifts, nudges=shifts, rule="dream")]


def _mark_ratings(state: State) -> tuple[Rating, ...]:
    ratings = {titled(aether): getattr(state.the(Dream), aether) for aether in AETHERS}
    return tuple(Rating(name, value, text=signed(value)) for name, value in ratings.items())


def _rounds(state: State) -> Section:
    number = state.the(Rounds).number
    onward = offer("Next round" if number else "Start rounds", NextRound, instant=True)
    if not number:
        return Section(offers=(onward,))
    waiting = yet_to_act(state)
    note = f"Yet to act: {waiting}." if waiting else "Every Jack has acted. The Occupants react."
    offers = (onward, offer("End the rounds", EndRounds, instant=True))
    return Section(parts=(Track("Round", number, note=note, watched=True),), offers=offers)


def card_sections(state: State, card: Card) -> tuple[Section, ...]:
    if card.role == "mark":
        return (Section(parts=_mark_ratings(state)),)
    if card.kind != "foe":
        return ()
    worn = []
    for aether in AETHERS:
        base = field_with_role(state, card, Clock, aether)
        if base and (lost := count_for(conditions_of(state, card), ALL_SIX, aether)):
            now = base.value - lost
            worn.append(Rating(f"{base.name} now", now, text=signed(now)))
    arming = offer("Add a weapon", AddWeapon, on=card.ref)
    return (Section(parts=tuple(worn), offers=(replace(arming, gm_only=not card.shared),)),)


def field_offers(state: State, field: Field) -> tuple[Offer, ...]:
    sheet = f"#{field.sheet}"
    if isinstance(field, Weapon):
        return (offer("Attack", Attack, on=sheet, weapon=field.ref),)
    if state.has(Card, field.sheet):
        add = offer("Add", AfflictOccupant, occupant=sheet)
        return (add,) if field.role == "conditions" else ()
    if isinstance(field, Ability):
        return (offer("Use", UseAbility, instant=True, ability=field.ref),)
    return (offer("Level up", LevelUp),) if field.role == "level" else ()
