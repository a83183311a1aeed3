"""What a Jack's sheet and the dream show."""

from aethertable.games.jacks.characters import AETHERS, Jack, effect_of
from aethertable.games.jacks.dream import MOST_CHAOS, Dream, Hostility, SetHostility
from aethertable.games.jacks.new_dream import DreamMove, NewDream
from aethertable.games.jacks.rolls import DecisiveRoll, Roll, Weave
from aethertable.games.jacks.waking import (
    AddCondition,
    BringBack,
    CallWakeCheck,
    ClearCondition,
    MoveChaos,
)
from aethertable.kit import Item, Panel, Rating, Section, State, Track, facts, filled, offer
from aethertable.words import signed, titled


def sheet(state: State, jack: Jack) -> Panel:
    def aethers(verb: str, move: type[DecisiveRoll]) -> tuple[Rating, ...]:
        return tuple(
            Rating(
                titled(aether),
                jack.current(aether),
                text=signed(jack.current(aether)),
                offer=None
                if jack.awake
                else offer(f"{verb} {titled(aether)}", move, aether=aether),
                hint=_worn(jack, aether),
            )
            for aether in AETHERS
        )

    conditions = tuple(
        Item(
            name,
            effect_of(name),
            offers=(offer("Clear", ClearCondition, instant=True, condition=name),),
        )
        for name in jack.conditions
    )
    waking = (
        offer("Bring back", BringBack) if jack.awake else offer("Call a wake check", CallWakeCheck)
    )
    modifier = f" ({signed(jack.memento_modifier)})" if jack.memento_modifier else ""
    about = facts(
        affinity=titled(jack.affinity) if jack.affinity != "none" else "",
        memento=(jack.memento + modifier).strip(),
        chaos_limit=str(jack.chaos_limit),
    )
    sections = (
        Section("Decisive roll", aethers("Roll", Roll)),
        Section("Dream Weaving", aethers("Weave with", Weave), on_paper=False),
        Section("Conditions", conditions, (offer("Add a condition", AddCondition), waking)),
        Section("About", about),
    )
    tags = filled(jack.specialisation, "Awake" if jack.awake else "")
    return Panel(jack.id, jack.name, sections, ", ".join(jack.conditions), tags)


def _worn(jack: Jack, aether: str) -> str:
    starting = getattr(jack, aether)
    return "" if starting == jack.current(aether) else f"{signed(starting)} before conditions"


def board(state: State) -> list[Panel]:
    dream = state.the(Dream)
    shifts = (
        offer("Toward order", MoveChaos, instant=True, by=-1),
        offer("Toward chaos", MoveChaos, instant=True),
    )
    chaos = Track(
        "Chaos Scale",
        dream.chaos,
        MOST_CHAOS,
        "gauge",
        ends=("Order", "Chaos"),
        offers=shifts,
        watched=True,
    )
    hostility = tuple(
        Track("Hostility", each.value, 20, "bar", "Secret" if each.secret else "")
        for each in state.all(Hostility)
        if each.value is not None
    )
    marks = tuple(
        Rating(titled(aether), getattr(dream, aether), text=signed(getattr(dream, aether)))
        for aether in AETHERS
    )
    controls = (
        offer("Describe the dream", DreamMove),
        offer("Set Hostility", SetHostility),
        offer("New dream", NewDream),
    )
    sections = (
        Section(parts=(chaos, *hostility), note=dream.description),
        Section(f"The Mark: {dream.mark}" if dream.mark else "The Mark", marks, controls),
    )
    return [Panel("dream", dream.name or "The dream", sections)]
