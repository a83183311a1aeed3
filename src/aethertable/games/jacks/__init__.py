"""Æther Jacks: agents who weave other people's dreams."""

from aethertable.games.jacks import abilities, wake_checks, weapons
from aethertable.games.jacks.characters import CorrectJack, CreateCharacter, Jack, JacksSettings
from aethertable.games.jacks.dream import Dream, Hostility, Rounds
from aethertable.games.jacks.example import EXAMPLE, READY_MADE
from aethertable.games.jacks.numbers import NUMBERS
from aethertable.games.jacks.odds import DriftOdds, RollOdds, WakeOdds, WeaveOdds
from aethertable.games.jacks.rolls import Complication, Failure, Roll, Weave
from aethertable.games.jacks.screens import SCREENS
from aethertable.games.jacks.upgrades import UPGRADES
from aethertable.rulesets.cores.registry import core

__all__ = ["CreateCharacter", "Roll", "Weave"]

RECORDS = (
    Hostility, Complication, Failure, wake_checks.WakeCheck, abilities.Ability, weapons.Weapon,
)  # fmt: skip

CORE = core(
    "jacks",
    character=Jack,
    settings=JacksSettings,
    records=RECORDS,
    starting_records=(Dream(id="dream"), Rounds(id="rounds")),
    correction=CorrectJack,
    ready_made=READY_MADE,
    example=EXAMPLE,
    queries=(RollOdds, WeaveOdds, DriftOdds, WakeOdds),
    upgrades=UPGRADES,
    numbers=NUMBERS,
    screens=SCREENS,
)
