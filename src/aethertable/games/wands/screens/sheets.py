"""A criminal's sheet, and the panels for the heist and the crew."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from aethertable.engine.model.options import options_of
from aethertable.engine.model.previews import Offer
from aethertable.engine.model.state import State
from aethertable.engine.rules.moves import Move
from aethertable.engine.ui.forms import offer
from aethertable.engine.ui.panels import Item, Panel, Rating, Section, Track, Vital, facts
from aethertable.features.cards.records import Card
from aethertable.games.wands import downtime, heists
from aethertable.games.wands.characters import (
    ATTRIBUTES,
    BREAKING_POINT,
    MOST_HEAT,
    MOST_STRESS,
    USES,
    Criminal,
    helper_names,
    in_campaign,
)
from aethertable.games.wands.crew import CARD_KINDS, Crew, CrewMove, short_name
from aethertable.games.wands.endings import at_an_end
from aethertable.games.wands.factors import (
    BringFactor,
    Factor,
    HoldFactor,
    RollFactors,
    SetFactor,
    ShareFactors,
    all_factors,
    holder_of,
)
from aethertable.games.wands.projects import AddProject, Project, WorkOnProject, blueprints
from aethertable.games.wands.rolls import Agree, Roll
from aethertable.games.wands.stress import Flashback, Heal, Help, MarkStress, next_stress_effect
from aethertable.text.phrases import counted, filled, listed, titled

_DOWNTIME_HELP = (
    "Research gains Intel, and Acquire gains Gear. Indulge clears Stress."
    " Lay low loses 1 Heat, and takes both actions."
)


def sheet(state: State, criminal: Criminal, drawn: Panel) -> Panel:
    own = _own_sheet(state, criminal)
    return replace(own, sections=own.sections + drawn.sections, vitals=own.vitals + drawn.vitals)


def _own_sheet(state: State, criminal: Criminal) -> Panel:
    campaign, ended = in_campaign(state), at_an_end(state, criminal)
    sections = (
        *([_downtime(criminal)] if heists.in_downtime(state) and not ended else []),
        *(_attribute(criminal, attribute) for attribute in ATTRIBUTES),
        _stress_and_heat(state, criminal),
        *([_holdings(state, criminal)] if campaign else []),
        Section("About", facts(wand=criminal.wand, look=criminal.look)),
    )
    options = options_of(Criminal)
    tags = (
        criminal.pronouns,
        "" if criminal.body == "living" else options["body"].show(criminal.body),
        "" if criminal.ending == "none" else options["ending"].show(criminal.ending),
        f"Helped by {listed(helper_names(state, criminal))}" if criminal.helpers else "",
    )
    summary = f"Stress {criminal.stress}" + (f" · Heat {criminal.heat}" if campaign else "")
    vitals = _vitals(criminal, campaign)
    panel = Panel(criminal.id, criminal.name, sections, summary, filled(*tags), vitals=vitals)
    return panel.without_offers() if ended else panel


def _vitals(criminal: Criminal, campaign: bool) -> tuple[Vital, ...]:
    """Return the numbers to show at a glance. Stress fills toward the next repercussion."""
    share = criminal.stress % BREAKING_POINT / BREAKING_POINT
    stress = Vital("Stress", str(criminal.stress), share)
    held = {"Heat": criminal.heat, "Gear": criminal.gear, "Intel": len(criminal.intel)}
    return (stress, *(Vital(label, str(number)) for label, number in held.items() if campaign))


def _attribute(criminal: Criminal, attribute: str) -> Section:
    def rating(name: str, dots: int) -> Rating:
        roll = offer(f"Roll {titled(name)}", Roll, action=name)
        return Rating(titled(name), criminal.rating(name), dots, offer=roll, hint=USES[name])

    actions = tuple(rating(action, 4) for action in ATTRIBUTES[attribute])
    return Section(parts=actions, lead=rating(attribute, 3))


def _stress_and_heat(state: State, criminal: Criminal) -> Section:
    campaign = in_campaign(state)
    sets_off = next_stress_effect(state, criminal) if criminal.in_play else ""
    mark, heal = offer("Mark Stress", MarkStress, instant=not sets_off), offer("Heal", Heal)
    offers = (
        mark,
        *([heal] if criminal.stress else []),
        *([offer("Help", Help)] if Help.available(state) else []),
        offer("Flashback", Flashback),
    )
    note = f"The next Stress {sets_off}." if sets_off else ""
    # A table that was a campaign may still hold more than a one-shot could.
    most = MOST_STRESS if campaign or criminal.stress > BREAKING_POINT else BREAKING_POINT
    stress = Track("Stress", criminal.stress, most, "boxes", note, rule="stress", look="stress")
    stress = replace(stress, offers=offers, nudges=(heal, mark))
    heat = Track("Heat", criminal.heat, MOST_HEAT, "boxes", rule="heat", look="heat")
    heat = replace(heat, setter=Offer("Set", "correct"), sets="heat")
    return Section(parts=(stress, heat) if campaign else (stress,))


def _downtime(criminal: Criminal) -> Section:
    left = heists.actions_left(criminal)
    offers = (
        offer("Research", downtime.Research),
        offer("Acquire", downtime.Acquire),
        offer("Indulge", downtime.Indulge),
        *([] if criminal.downtime else [offer("Lay low", downtime.LayLow)]),
        offer("Project", WorkOnProject),
    )
    note = f"{counted(left, 'action')} left. {_DOWNTIME_HELP if left else ''}".strip()
    return Section("Downtime", offers=offers if left else (), note=note, rule="downtime")


def _holdings(state: State, criminal: Criminal) -> Section:
    def uses(spend: type[Move], give: type[Move], **of: Any) -> tuple[Offer, ...]:
        moves = (("Spend", spend), ("Give", give))
        return tuple(offer(label, move, **of) for label, move in moves if move.available(state))

    gear = uses(downtime.SpendGear, downtime.GiveGear) if criminal.gear else ()
    parts: tuple[Track | Item, ...] = (
        Track("Gear", criminal.gear, offers=gear),
        Track("Intel", len(criminal.intel)),
        *(
            Item(topic, offers=uses(downtime.SpendIntel, downtime.GiveIntel, topic=topic))
            for topic in criminal.intel
        ),
        *(Item("Demon", f"+1 die to {titled(action)}") for action in criminal.companions),
        *[Item("Vessel", "Ready")] * criminal.vessels,
        *(Item(work, "Finished") for work in criminal.works),
        *(
            Track(p.get_blueprint(state).name, p.done, p.actions, "clock")
            for p in state.of(criminal, Project)
        ),
    )
    return Section("Holdings", parts, rule="intel-and-gear")


def board(state: State) -> list[Panel]:
    return [_heist(state), _crew(state)]


def _heist(state: State) -> Panel:
    heist = state.the(heists.Heist)
    if not heists.on_a_heist(state):
        summary = "Downtime" if in_campaign(state) else "Over"
        note = f"It ended in {heist.outcome}."
        if not in_campaign(state):
            note += " For downtime, make this a campaign in the settings."
        after = Section(offers=(offer("Start the next heist", heists.StartHeist),), note=note)
        return Panel("heist", heist.title, (after,), summary)
    roll = offer("Roll the Factors", RollFactors, instant=True)
    start = [Section(offers=(roll,))] if RollFactors.available(state) else []
    if not start and ShareFactors.available(state):
        start = [Section(offers=(offer("Share out the Factors", ShareFactors, instant=True),))]
    offers = (offer("Cost or advantage", Agree), offer("End the heist", heists.EndHeist))
    items = tuple(_factor(state, factor) for factor in all_factors(state))
    sections = (*start, Section("Factors", items, rule="factors"), Section(offers=offers))
    return Panel("heist", heist.title, sections)


def _factor(state: State, factor: Factor) -> Item:
    holder = holder_of(state, factor)
    tags = filled(f"Held by {holder.name}" if holder else "", "In play" if factor.in_play else "")
    if factor.text:
        moves = {"Bring in": BringFactor, "Take or pass": HoldFactor, "Change": SetFactor}
        offers = tuple(offer(label, move, factor=factor.id) for label, move in moves.items())
    else:
        pick = offer("Pick or write", SetFactor, factor=factor.id)
        offers = (pick, offer("Roll", SetFactor, instant=True, factor=factor.id))
    return Item(factor.title, factor.text, tags, offers, look="in-play" if factor.in_play else "")


def _crew(state: State) -> Panel:
    crew = state.the(Crew)
    on_cards = tuple(card.role for card in state.all(Card) if card.role and card.pin)
    items = _answers(crew, lambda name: name != "name" and not name.startswith(on_cards))
    empty = "" if crew.name else "Your hideout, ally and rival go here."
    sections = [Section(parts=items, offers=(offer("Describe the crew", CrewMove),), empty=empty)]
    if in_campaign(state):
        projects = tuple(Item(each.name, each.effect, (each.price,)) for each in blueprints(state))
        write = (offer("Write a project", AddProject),)
        sections.append(Section("Long-term projects", projects, write, folded=True))
    return Panel("crew", crew.name or "The crew", tuple(sections))


def card_sections(state: State, card: Card) -> tuple[Section, ...]:
    """Show the crew's answers about its ally or its rival on that card."""
    if card.role not in CARD_KINDS:
        return ()
    crew = state.the(Crew)
    answer = getattr(crew, card.role)
    # The card may have been renamed since the crew wrote this.
    renamed = answer.replace(short_name(answer), card.name, 1) if answer else ""
    answers = _answers(replace(crew, **{card.role: renamed}), lambda n: n.startswith(card.role))
    return (Section(parts=tuple(each for each in answers if each.text != card.name)),)


def _answers(crew: Crew, wanted: Callable[[str], bool]) -> tuple[Item, ...]:
    return tuple(
        Item(option.label, getattr(crew, name))
        for name, option in options_of(Crew).items()
        if wanted(name) and getattr(crew, name)
    )
