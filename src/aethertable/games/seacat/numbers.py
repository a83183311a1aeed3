"""What the rules need from the game's file, and the numbers that they give it in return."""

from functools import partial

from aethertable.engine.model.state import State
from aethertable.engine.rules.needs import BandsNeeded, Needs
from aethertable.engine.rules.numbers import GameNumber
from aethertable.engine.rules.turn import Turn
from aethertable.games.seacat.heroes.corruption import risk_corruption
from aethertable.games.seacat.heroes.d20_tests import Test
from aethertable.games.seacat.heroes.pools import FOLLOWS, add_points, missing
from aethertable.games.seacat.records.calendar import Time
from aethertable.games.seacat.records.heroes import DEFENCE_ROLES, POOLS, STATS, Hero, maximum
from aethertable.games.seacat.records.numbers import DIFFICULTIES
from aethertable.rulesets.cores.registry import rules_in
from aethertable.text.phrases import titled

_SIDES = (None, "heroes", "foes", "both")
_ROLLS = ("Hacking", "Morale", "Oracle")
_OF_A_TEST = ("Passed", "Total", "Needs", "Die")

NEEDS = Needs(
    roles=(
        *POOLS,
        *(f"max-{pool}" for pool in POOLS),
        *("level", "magic-cost", "life-by-level", FOLLOWS, "most-stones", "mutations", "burdens"),
    ),
    family=STATS,
    numbers=("Base defence", *map(titled, DIFFICULTIES)),
    spans={
        **{f"{name} dice": (1, 4) for name in _ROLLS},
        **{f"{name} die sides": (2, 20) for name in (*_ROLLS, "Hero")},
        "Veda bonus": (-20, 20),
        "Unskilled multiplier": (1, 10),
        "Imbue multiplier": (1, 10),
        "Stones in an anchor": (0, 99),
        "Days of focus": (1, 9_999),
        "Days of study": (1, 9_999),
    },
    questions=("Burden", "Corruption"),
    random_tables=("Corruption", "Mutation"),
    bands={
        "Test": BandsNeeded(_OF_A_TEST),
        "Attack": BandsNeeded(_OF_A_TEST, ("hit", "miss")),
        "Foe attack": BandsNeeded(("Passed", "Die"), ("hit", "miss")),
        "Corruption": BandsNeeded(_OF_A_TEST, ("unharmed", "corrupted")),
        "First cast": BandsNeeded(_OF_A_TEST, ("understood", "misunderstood")),
        "Hacking": BandsNeeded(("Total",), ("1", "2-3", "4-7", "8-11", "12-15", "16")),
        "Morale": BandsNeeded(("Roll", "Morale"), ("breaks", "holds")),
    },
)


def _test_for_corruption(turn: Turn, hero: Hero, needs: int) -> None:
    aura = hero.term(turn.whole, "aura")
    risk_corruption(turn, hero, Test(rules_in(turn.whole), "Corruption", needs, (aura,)))


def _first_side(state: State, _: None) -> int:
    return _SIDES.index(state.the(Time).first)


def _add_to_first_side(turn: Turn, _: None, amount: int) -> None:
    side = _SIDES[(_first_side(turn.whole, None) + amount) % len(_SIDES)]
    turn.change(turn.whole.the(Time), first=side)


NUMBERS = (
    GameNumber("In a conflict", lambda state, _: int(state.the(Time).conflict), of_table=True),
    GameNumber("First side", _first_side, _add_to_first_side, of_table=True),
    *(GameNumber(f"Max {pool}", partial(maximum, pool=pool)) for pool in POOLS),
    GameNumber("Missing", missing, for_rating=missing),
    GameNumber(
        "Defence",
        lambda state, hero: hero.defence(state),
        sources=lambda state, hero: hero.sources_of(state, "Defence"),
        needs_sources=len(DEFENCE_ROLES),
    ),
    GameNumber("Corruption test", lambda *_: 0, _test_for_corruption, kept_in=()),
    GameNumber("Mutation only", lambda *_: 0, kept_in=()),
)

ADDERS = {pool: partial(add_points, pool) for pool in POOLS}
