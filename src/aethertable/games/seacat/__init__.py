"""Seacat, by Luka Rejec: magic that anyone can cast, if they will pay for it."""

from aethertable.engine.game import Game
from aethertable.engine.ui.screens import Screens
from aethertable.features.catalogue import shared_features
from aethertable.features.talk.moves import Scene
from aethertable.games.seacat.combat import attacks, foes
from aethertable.games.seacat.combat.initiative import Initiative
from aethertable.games.seacat.heroes import inventory
from aethertable.games.seacat.heroes.character_file import HeroesLuggage
from aethertable.games.seacat.heroes.creation import CreateCharacter
from aethertable.games.seacat.heroes.d20_tests import Corruption, MakeTest
from aethertable.games.seacat.heroes.hero_dice import HeroDice, SpendHeroDie
from aethertable.games.seacat.heroes.known_spells import (
    AddSpell,
    CarrySpell,
    DropSpell,
    SetStudy,
    StoreSpell,
)
from aethertable.games.seacat.heroes.skills import AddSkill, RemoveSkill
from aethertable.games.seacat.heroes.wounds import Burden, Damage, Recover
from aethertable.games.seacat.library import moves
from aethertable.games.seacat.library.catalogue import on_offer
from aethertable.games.seacat.library.core_spells import CoreSpell
from aethertable.games.seacat.library.csv_import import ImportSpells
from aethertable.games.seacat.library.csv_rows import spell_rows
from aethertable.games.seacat.library.removed_spells import RemovedSpell
from aethertable.games.seacat.magic import active_spells
from aethertable.games.seacat.magic.active_spells import EndSpell
from aethertable.games.seacat.magic.casts import Cast
from aethertable.games.seacat.magic.oracle import Oracle
from aethertable.games.seacat.odds import CastOdds, HackingOdds, HackOdds
from aethertable.games.seacat.records.calendar import Time
from aethertable.games.seacat.records.heroes import Active, Hero, SeacatSettings, Skill
from aethertable.games.seacat.records.items import Item
from aethertable.games.seacat.records.spells import Known, Spell, Tag
from aethertable.games.seacat.screens import sheets
from aethertable.games.seacat.screens.forms import FORMS
from aethertable.games.seacat.screens.guide import guide
from aethertable.games.seacat.screens.reference import RULES
from aethertable.games.seacat.screens.views import character_view, table_view
from aethertable.games.seacat.time import hacking
from aethertable.games.seacat.time.rounds import EndConflict, NextRound
from aethertable.games.seacat.time.study import Study, Studying
from aethertable.games.seacat.time.tasks import PassTime, TimePasses
from aethertable.games.seacat.upgrades import UPGRADES

__all__ = ["AddSkill", "AddSpell", "Cast", "CreateCharacter", "EndSpell"]

GAME = Game(
    key="seacat",
    title="Seacat",
    blurb="Anyone can cast a spell, if they will pay in life and risk corruption. With a top cat.",
    credit="Seacat is by Luka Rejec. Aethertable is an independent production, and is not"
    " affiliated with Luka Rejec or WTF Studio, who hold its copyright.",
    gm_title="top cat",
    character=Hero,
    settings=SeacatSettings,
    records=(
        *(Skill, Active, Spell, Tag, Item, Known, Studying, hacking.Hacking, RemovedSpell),
        *(Corruption, CoreSpell, inventory.AnchorLost, active_spells.Focus, TimePasses),
        *(hacking.HackTest, hacking.Variant, hacking.Suggestion, hacking.Quirk),
        *(HeroDice, Burden, foes.Effect),
    ),
    starting_records=(Time(id="calendar"),),
    own_moves=(
        *(CreateCharacter, Cast, MakeTest, Damage, Recover, EndSpell, active_spells.Disenchant),
        *(active_spells.Imbue, AddSkill, RemoveSkill, AddSpell, Study),
        *(
            SetStudy,
            hacking.Hack,
            hacking.LiftBar,
            StoreSpell,
            CarrySpell,
        ),
        *(DropSpell, inventory.AddItem, inventory.WeighItem, inventory.LoseItem),
        *(inventory.AddWeapon, inventory.EditItem, attacks.Attack, SpendHeroDie),
        *(foes.AddFoe, attacks.FoeAttack, foes.DamageFoe, foes.TestMorale, Initiative),
        *(NextRound, EndConflict, PassTime, Oracle, moves.WriteSpell),
        *(
            moves.EditSpell,
            moves.RemoveSpell,
            moves.DescribeTag,
            ImportSpells,
        ),
    ),
    make_features=shared_features,
    character_extras=HeroesLuggage(),
    after_move=foes.follow_life,
    ready_made=(
        (
            "A lantern wizard",
            CreateCharacter(
                name="Ilo",
                level=2,
                magic_cost=1,
                veda="Lanternlore",
                aura=2,
                thought=3,
                agility=1,
                spells=("Glare Lance", "Borrowed Shadow"),
            ),
        ),
        (
            "A knot witch",
            CreateCharacter(
                name="Nessa",
                level=2,
                veda="Knotwork",
                aura=3,
                thought=1,
                endurance=2,
                spells=("Second Skin of String", "Faithful Needle"),
            ),
        ),
        (
            "A reckless sailor",
            CreateCharacter(
                name="Pike",
                level=3,
                veda="Tidecalling",
                strength=3,
                endurance=2,
                aura=1,
                spells=("Undertow", "Small Regrettable Star", "Brine Whisper"),
            ),
        ),
    ),
    example=(Scene(name="The salt road at dusk"),),
    queries=(CastOdds, HackOdds, HackingOdds),
    upgrades=UPGRADES,
    screens=Screens(
        forms=FORMS,
        sheet=sheets.sheet,
        board=sheets.board,
        card_sections=sheets.card_sections,
        field_offers=sheets.field_offers,
        table_view=table_view,
        character_view=character_view,
        lists={
            "spells": lambda state: spell_rows(state.all(Spell)),
            "spells-and-starters": lambda state: spell_rows(on_offer(state)),
        },
        guide=guide,
        reference=RULES,
    ),
)
