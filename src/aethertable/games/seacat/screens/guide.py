"""What a top cat prepares and calls for, and what a hero risks."""

from aethertable.engine.model.state import State
from aethertable.engine.ui.forms import offer
from aethertable.engine.ui.guide import GuideReader, Step, move_step, place_step
from aethertable.features import guide_steps
from aethertable.features.cards.foes import foes
from aethertable.games.seacat.combat.foes import AddFoe
from aethertable.games.seacat.combat.initiative import Initiative
from aethertable.games.seacat.heroes.known_spells import AddSpell
from aethertable.games.seacat.records.calendar import Time
from aethertable.games.seacat.records.heroes import Hero
from aethertable.games.seacat.records.spells import spells_of
from aethertable.games.seacat.time.rounds import NextRound


def guide(state: State, guided: GuideReader) -> list[Step]:
    if guided.seat.gm:
        return _top_cat_steps(state, guided)
    own = guided.characters(state)
    return (
        _hero_steps(state, state.get(Hero, own[0].id))
        if own
        else guide_steps.choose_character(state, guided, "hero")
    )


def _top_cat_steps(state: State, guided: GuideReader) -> list[Step]:
    found = guide_steps.invite(state) + guide_steps.set_scene(
        state, "Set a scene: where are they, and what is strange?"
    )
    if not foes(state):
        text = "Prepare a foe. A name, Life and a Defence are enough."
        found.append(move_step("foe", text, offer("Make one", AddFoe), "foes"))
    if state.the(Time).conflict:
        text = "When both sides have acted, begin the next round."
        found.append(move_step("round", text, offer("Move on", NextRound), "time"))
    text = "When failing would matter, call for a test: pick a stat, and set the difficulty."
    return (
        found
        + guide_steps.share_spotlight(state, guided)
        + guide_steps.call_for_rolls(state, text, "tests")
    )


def _hero_steps(state: State, hero: Hero) -> list[Step]:
    time, found = state.the(Time), []
    if time.conflict and not time.first:
        rolling = offer("Who is first?", Initiative, character=hero.ref)
        found.append(
            move_step("initiative", "One hero rolls initiative for the side.", rolling, "attacks")
        )
    text = "Say what you do. If it could go wrong, test a stat on a d20."
    found.append(place_step("act", text, "Your stats", hero.id, "tests"))
    if all(known.stored for known, _ in spells_of(state, hero)):
        text = "Anyone can cast, with a spell to hand."
        return [
            *found,
            move_step("spell", text, offer("Find one", AddSpell, character=hero.ref), "spells"),
        ]
    text = (
        f"Each power costs {hero.magic_cost} of your {hero.life} Life, or double without the skill."
        " A spell's odds show if it risks corruption."
    )
    return [*found, place_step("cast", text, "Your spells", hero.id, "casting")]
