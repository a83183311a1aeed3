"""The steps that the guide suggests to the top cat and to each hero's player."""

from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import offer
from aethertable.engine.ui.guide import Step, move_step, place_step
from aethertable.features import guide_steps
from aethertable.features.cards.foes import foes
from aethertable.games.seacat.combat.foes import AddFoe
from aethertable.games.seacat.heroes.known_spells import AddSpell
from aethertable.games.seacat.records.calendar import Time
from aethertable.games.seacat.records.heroes import Hero
from aethertable.games.seacat.records.spells import spells_of
from aethertable.games.seacat.time.rounds import NextRound, initiative_offers
from aethertable.rulesets.cores.registry import rules_in


def _top_cat_steps(state: State) -> list[Step]:
    steps = guide_steps.set_scene(state, "Set a scene: where are they, and what is strange?")
    if not foes(state):
        text = "Prepare a foe. A name, Life and a Defence are enough."
        steps.append(move_step("foe", text, offer("Make one", AddFoe), "foes"))
    if state.the(Time).conflict:
        text = "When both sides have acted, begin the next round."
        steps.append(move_step("round", text, offer("Move on", NextRound), "time"))
    return steps


def _hero_steps(state: State, hero: Hero) -> list[Step]:
    offers = initiative_offers(state, "Who is first?", ("character", hero.ref))
    text = "One hero rolls initiative for the side."
    steps = [move_step("initiative", text, each, "attacks") for each in offers]
    text = "Say what you do. If it could go wrong, test a stat on a d20."
    steps.append(place_step("act", text, "Your stats", hero.id, "tests"))
    if all(known.stored for known, _ in spells_of(state, hero)):
        text = "Anyone can cast, with a spell to hand."
        add_spell = offer("Find one", AddSpell, character=hero.ref)
        return [*steps, move_step("spell", text, add_spell, "spells")]
    cost, (name, life) = hero.points(state, "magic-cost"), hero.term(state, "life")
    times = rules_in(state).number("Unskilled multiplier")
    unskilled = "double" if times == 2 else str(cost * times)
    text = (
        f"Each power costs {cost} of your {life} {name}, or {unskilled} without the skill."
        " A spell's odds show if it risks corruption."
    )
    return [*steps, place_step("cast", text, "Your spells", hero.id, "casting")]


guide = guide_steps.GuideWithGM(
    "hero",
    _top_cat_steps,
    _hero_steps,
    "When failing would matter, call for a test: pick a stat, and set the difficulty.",
    "tests",
)
