"""Wands in the Aether, by NeitherNora: arcane heists, with no GM."""

from aethertable.engine.game import Game
from aethertable.engine.ui.screens import Screens
from aethertable.features.catalogue import shared_features
from aethertable.features.talk.moves import Scene
from aethertable.games.wands import downtime
from aethertable.games.wands.character_file import CriminalsLuggage
from aethertable.games.wands.characters import CreateCharacter, Criminal, WandsSettings
from aethertable.games.wands.corrections import CorrectCriminal
from aethertable.games.wands.crew import Crew, CrewMove
from aethertable.games.wands.endings import Ending
from aethertable.games.wands.factors import (
    TABLES,
    BringFactor,
    Factor,
    HoldFactor,
    RollFactors,
    SetFactor,
    ShareFactors,
)
from aethertable.games.wands.heists import EndHeist, Fate, Heist, StartHeist, unspent
from aethertable.games.wands.odds import CareerOdds, RollOdds
from aethertable.games.wands.projects import AddProject, Blueprint, Project, WorkOnProject
from aethertable.games.wands.removed_players import release_removed_seats
from aethertable.games.wands.rolls import Agree, Consequence, Roll
from aethertable.games.wands.screens import sheets
from aethertable.games.wands.screens.forms import FORMS
from aethertable.games.wands.screens.guide import guide
from aethertable.games.wands.screens.reference import RULES
from aethertable.games.wands.screens.views import character_view, table_view
from aethertable.games.wands.stress import Flashback, Heal, Help, MarkStress, Repercussion
from aethertable.games.wands.upgrades import UPGRADES

__all__ = ["CreateCharacter", "Heal", "Help", "MarkStress", "Roll"]

GAME = Game(
    key="wands",
    title="Wands in the Aether",
    blurb="Wizard criminals pull heists in an aetherpunk city. Nobody is the GM.",
    credit="Wands in the Aether is by NeitherNora. It is based on Blades in the Dark by John Harper"
    " (One Seven Design), used under CC BY 3.0.",
    gm_title=None,
    character=Criminal,
    settings=WandsSettings,
    records=(Consequence, Repercussion, Ending, Fate, Blueprint, Project),
    starting_records=(Crew(id="crew"), Heist(id="heist"), *(Factor(id=key) for key in TABLES)),
    own_moves=(
        *(CreateCharacter, Roll, Help, MarkStress, Heal, Flashback, Agree, CrewMove),
        *(RollFactors, ShareFactors, SetFactor, HoldFactor, BringFactor, EndHeist, StartHeist),
        *(downtime.Research, downtime.Acquire, downtime.Indulge, downtime.LayLow),
        *(downtime.SpendIntel, downtime.SpendGear, downtime.GiveIntel, downtime.GiveGear),
        *(WorkOnProject, AddProject),
    ),
    make_features=shared_features,
    correction=CorrectCriminal,
    character_extras=CriminalsLuggage(),
    after_move=release_removed_seats,
    ready_made=(
        (
            "A burglar",
            CreateCharacter(
                name="Vex",
                pronouns="she/her",
                sneak=2,
                steal=2,
                flee=1,
                wand="A bent hatpin",
                look="Soot-grey and quiet",
            ),
        ),
        (
            "A duellist",
            CreateCharacter(
                name="Bram",
                pronouns="he/him",
                fight=2,
                flee=1,
                flirt=1,
                sneak=1,
                wand="An iron cane",
                look="A split lip and a good coat",
            ),
        ),
        (
            "A charmer",
            CreateCharacter(
                name="Odile",
                pronouns="they/them",
                flirt=2,
                steal=1,
                sneak=1,
                summon=1,
                wand="A lace fan",
                look="Last season's finery",
            ),
        ),
        (
            "An occultist",
            CreateCharacter(
                name="Moth",
                pronouns="she/they",
                summon=2,
                fight=1,
                flee=1,
                steal=1,
                wand="A candle that never shortens",
                look="Ink to the elbows",
            ),
        ),
    ),
    example=(
        CrewMove(  # type: ignore[call-arg]
            name="The Lamplighters",
            hideout="A stopped clock tower",
            ally="Old Mirel, a fence by the canal",
            rival="The Brass Jackals",
        ),
        RollFactors(),
        Scene(name="Outside the gates, at midnight"),
    ),
    queries=(RollOdds, CareerOdds),
    upgrades=UPGRADES,
    screens=Screens(
        forms=FORMS,
        sheet=sheets.sheet,
        board=sheets.board,
        card_sections=sheets.card_sections,
        owed=unspent,
        table_view=table_view,
        character_view=character_view,
        guide=guide,
        reference=RULES,
    ),
)
