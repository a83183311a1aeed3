"""Seacat, by Luka Rejec: magic that anyone can cast, if they will pay for it."""

from aethertable.games.seacat import odds
from aethertable.games.seacat.combat import foes
from aethertable.games.seacat.example import EXAMPLE, READY_MADE
from aethertable.games.seacat.heroes import d20_tests, hero_dice, inventory, wounds
from aethertable.games.seacat.heroes.character_file import HeroExtras
from aethertable.games.seacat.heroes.creation import CreateCharacter
from aethertable.games.seacat.heroes.known_spells import AddSpell
from aethertable.games.seacat.heroes.skills import AddSkill
from aethertable.games.seacat.library import core_spells, removed_spells
from aethertable.games.seacat.magic import active_spells
from aethertable.games.seacat.magic.active_spells import EndSpell
from aethertable.games.seacat.magic.casts import Cast
from aethertable.games.seacat.numbers import NUMBERS
from aethertable.games.seacat.records import calendar, heroes, items, spells
from aethertable.games.seacat.screens import SCREENS
from aethertable.games.seacat.time import hacking, study, tasks
from aethertable.games.seacat.upgrades import UPGRADES
from aethertable.rulesets.cores.registry import core

__all__ = ["AddSkill", "AddSpell", "Cast", "CreateCharacter", "EndSpell"]

RECORDS = (
    heroes.Skill, heroes.ActiveSpell, spells.Spell, spells.Tag, items.Item, spells.KnownSpell,
    study.Studying, hacking.Hacking, removed_spells.RemovedSpell, d20_tests.Corruption,
    core_spells.CoreSpell, inventory.AnchorLost, active_spells.Focus, tasks.TimePasses,
    hacking.HackTest, hacking.Variant, hacking.Suggestion, hacking.Quirk,
    hero_dice.HeroDice, wounds.Burden, foes.SpellDamage,
)  # fmt: skip

CORE = core(
    "seacat",
    character=heroes.Hero,
    settings=heroes.SeacatSettings,
    records=RECORDS,
    starting_records=(calendar.Time(id="calendar"),),
    character_extras=HeroExtras(),
    after_move=foes.update_foe_status,
    ready_made=READY_MADE,
    example=EXAMPLE,
    queries=(odds.CastOdds, odds.HackOdds, odds.HackingOdds),
    upgrades=UPGRADES,
    numbers=NUMBERS,
    screens=SCREENS,
)
