"""Æther Jacks: agents who weave other people's dreams."""

from aethertable.engine.game import Game
from aethertable.engine.ui.screens import Screens
from aethertable.features.catalogue import shared_features
from aethertable.games.jacks import abilities, condition_moves, rounds, wake_checks, weapons
from aethertable.games.jacks.characters import CorrectJack, CreateCharacter, Jack, JacksSettings
from aethertable.games.jacks.dream import Dream, Hostility, Interaction, Rounds, SetHostility
from aethertable.games.jacks.new_dream import DreamMove, NewDream
from aethertable.games.jacks.occupants import AddOccupant
from aethertable.games.jacks.odds import DriftOdds, RollOdds, WakeOdds, WeaveOdds
from aethertable.games.jacks.rolls import Complication, Failure, Roll, Weave
from aethertable.games.jacks.screens import sheets
from aethertable.games.jacks.screens.forms import FORMS
from aethertable.games.jacks.screens.guide import guide
from aethertable.games.jacks.screens.reference import RULES
from aethertable.games.jacks.screens.views import character_view, table_view
from aethertable.games.jacks.upgrades import UPGRADES

__all__ = ["CreateCharacter", "Roll", "Weave"]

GAME = Game(
    key="jacks",
    title="Æther Jacks",
    blurb="Slip into someone's dream and reshape it, while the chaos rises. With a GM.",
    credit="Æther Jacks is by the makers of aether-jacks.com.",
    gm_title="GM",
    character=Jack,
    settings=JacksSettings,
    records=(
        Hostility,
        Complication,
        Failure,
        wake_checks.WakeCheck,
        abilities.Ability,
        weapons.Weapon,
    ),
    starting_records=(Dream(id="dream"), Rounds(id="rounds")),
    own_moves=(
        *(
            CreateCharacter,
            Roll,
            Weave,
            condition_moves.AddCondition,
            condition_moves.ClearCondition,
        ),
        *(wake_checks.CallWakeCheck, wake_checks.BringBack, wake_checks.MoveChaos),
        *(abilities.AddAbility, abilities.UseAbility, abilities.LevelUp),
        *(weapons.AddWeapon, weapons.Attack, AddOccupant, condition_moves.AfflictOccupant),
        *(rounds.NextRound, rounds.Acted, rounds.EndRounds, rounds.NewScene),
        *(DreamMove, SetHostility, Interaction, NewDream),
    ),
    make_features=shared_features,
    correction=CorrectJack,
    ready_made=(
        (
            "An architect",
            CreateCharacter(
                name="Wren",
                lucidity=1,
                empathy=-1,
                specialisation="Architect",
                affinity="orderly",
                memento="A brass plumb line",
            ),
        ),
        (
            "A mind reader",
            CreateCharacter(
                name="Sable",
                mentality=1,
                lucidity=-1,
                specialisation="Mentalist",
                memento="A marked card",
            ),
        ),
        (
            "A confidant",
            CreateCharacter(
                name="Juno",
                empathy=1,
                mentality=-1,
                specialisation="Confidant",
                affinity="chaotic",
                memento="Half a locket",
            ),
        ),
    ),
    example=(
        NewDream(
            name="The drowned library",
            description="Shelves run down into warm, dark water.",
            mark="The archivist",
            mentality=1,
        ),
        rounds.NewScene(name="The reading room"),
    ),
    queries=(RollOdds, WeaveOdds, DriftOdds, WakeOdds),
    upgrades=UPGRADES,
    screens=Screens(
        forms=FORMS,
        sheet=sheets.sheet,
        board=sheets.board,
        card_sections=sheets.card_sections,
        field_offers=sheets.field_offers,
        table_view=table_view,
        character_view=character_view,
        guide=guide,
        reference=RULES,
    ),
)
