"""Æther Jacks: agents who weave other people's dreams."""

from aethertable.engine.game import Game
from aethertable.features.catalogue import shared_features
from aethertable.games.jacks import abilities, condition_moves, rounds, wake_checks, weapons
from aethertable.games.jacks.characters import CorrectJack, CreateCharacter, Jack, JacksSettings
from aethertable.games.jacks.dream import Dream, Hostility, Interaction, Rounds, SetHostility
from aethertable.games.jacks.example import EXAMPLE, READY_MADE
from aethertable.games.jacks.new_dream import DreamMove, NewDream
from aethertable.games.jacks.occupants import AddOccupant
from aethertable.games.jacks.odds import DriftOdds, RollOdds, WakeOdds, WeaveOdds
from aethertable.games.jacks.rolls import Complication, Failure, Roll, Weave
from aethertable.games.jacks.screens import SCREENS
from aethertable.games.jacks.upgrades import UPGRADES

__all__ = ["CreateCharacter", "Roll", "Weave"]

MOVES = (
    CreateCharacter, Roll, Weave, condition_moves.AddCondition, condition_moves.ClearCondition,
    wake_checks.CallWakeCheck, wake_checks.BringBack, wake_checks.MoveChaos,
    abilities.AddAbility, abilities.UseAbility, abilities.LevelUp,
    weapons.AddWeapon, weapons.Attack, AddOccupant, condition_moves.AfflictOccupant,
    rounds.NextRound, rounds.Acted, rounds.EndRounds, rounds.NewScene,
    DreamMove, SetHostility, Interaction, NewDream,
)  # fmt: skip
RECORDS = (
    Hostility, Complication, Failure, wake_checks.WakeCheck, abilities.Ability, weapons.Weapon,
)  # fmt: skip

GAME = Game(
    key="jacks",
    title="Æther Jacks",
    blurb="Slip into someone's dream and reshape it, while the chaos rises. With a GM.",
    credit="Æther Jacks is by the makers of aether-jacks.com.",
    gm_title="GM",
    character=Jack,
    settings=JacksSettings,
    records=RECORDS,
    starting_records=(Dream(id="dream"), Rounds(id="rounds")),
    own_moves=MOVES,
    make_features=shared_features,
    correction=CorrectJack,
    ready_made=READY_MADE,
    example=EXAMPLE,
    queries=(RollOdds, WeaveOdds, DriftOdds, WakeOdds),
    upgrades=UPGRADES,
    screens=SCREENS,
)
