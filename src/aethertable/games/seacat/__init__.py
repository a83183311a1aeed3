"""Seacat, by Luka Rejec: magic that anyone can cast, if they will pay for it."""

from aethertable.engine.game import Game
from aethertable.features.catalogue import shared_features
from aethertable.games.seacat.combat import foes
from aethertable.games.seacat.example import EXAMPLE, READY_MADE
from aethertable.games.seacat.heroes import inventory
from aethertable.games.seacat.heroes.character_file import HeroExtras
from aethertable.games.seacat.heroes.creation import CreateCharacter
from aethertable.games.seacat.heroes.d20_tests import Corruption
from aethertable.games.seacat.heroes.hero_dice import HeroDice
from aethertable.games.seacat.heroes.known_spells import AddSpell
from aethertable.games.seacat.heroes.skills import AddSkill
from aethertable.games.seacat.heroes.wounds import Burden
from aethertable.games.seacat.library.core_spells import CoreSpell
from aethertable.games.seacat.library.removed_spells import RemovedSpell
from aethertable.games.seacat.magic import active_spells
from aethertable.games.seacat.magic.active_spells import EndSpell
from aethertable.games.seacat.magic.casts import Cast
from aethertable.games.seacat.odds import CastOdds, HackingOdds, HackOdds
from aethertable.games.seacat.records.calendar import Time
from aethertable.games.seacat.records.heroes import ActiveSpell, Hero, SeacatSettings, Skill
from aethertable.games.seacat.records.items import Item
from aethertable.games.seacat.records.spells import KnownSpell, Spell, Tag
from aethertable.games.seacat.screens import SCREENS
from aethertable.games.seacat.time import hacking
from aethertable.games.seacat.time.study import Studying
from aethertable.games.seacat.time.tasks import TimePasses
from aethertable.games.seacat.upgrades import UPGRADES

__all__ = ["AddSkill", "AddSpell", "Cast", "CreateCharacter", "EndSpell"]

RECORDS = (
    Skill, ActiveSpell, Spell, Tag, Item, KnownSpell, Studying, hacking.Hacking, RemovedSpell,
    Corruption, CoreSpell, inventory.AnchorLost, active_spells.Focus, TimePasses,
    hacking.HackTest, hacking.Variant, hacking.Suggestion, hacking.Quirk,
    HeroDice, Burden, foes.SpellDamage,
)  # fmt: skip

GAME = Game(
    key="seacat",
    title="Seacat",
    blurb="Anyone can cast a spell, if they will pay in life and risk corruption. With a top cat.",
    credit="Seacat is by Luka Rejec. Aethertable is an independent production, and is not"
    " affiliated with Luka Rejec or WTF Studio, who hold its copyright.",
    gm_title="top cat",
    character=Hero,
    settings=SeacatSettings,
    records=RECORDS,
    starting_records=(Time(id="calendar"),),
    make_features=shared_features,
    character_extras=HeroExtras(),
    after_move=foes.update_foe_status,
    ready_made=READY_MADE,
    example=EXAMPLE,
    queries=(CastOdds, HackOdds, HackingOdds),
    upgrades=UPGRADES,
    screens=SCREENS,
)
