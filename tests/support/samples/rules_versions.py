"""Versions of a table's rules, for each kind of table that plays by a game file."""

from pathlib import Path

from aethertable.games import GAMES
from aethertable.rulesets.shipped import FILE_GAMES, OPEN, shipped_text
from tests.support.samples.game_files import LAMPLIGHTERS
from tests.support.samples.remixes import REMIXES

_OMENS = [Path(__file__).with_name(f"omens_{n}.toml").read_text("utf-8") for n in (1, 2)]
_OWN_NUMBERS = {"wands": "Stress", "hoist": "Stress", "jacks": "Experience", "seacat": "Life"}
_ROUNDS = """
[creation]
template = "Round"

[templates.Streets]

[templates.Rooftops.Tricks]
Leaps = { kind = "counter", start = 2, most = 2 }
Hideout = { kind = "text", secret = true }

[ready.Tamsin]
values = { Round = "Rooftops", Legs = 2, Hush = 1 }

[ready.Orlo]
values = { Legs = 1, Hush = 2 }
"""


_BLANKS = """
[numbers.Auguries]
when = "@Dread > 0"
"Augury cost" = "?"
"Most auguries" = "?"

[character.Auguries]
Auguries = { kind = "counter", most = "@Most auguries" }

[random.Augury]
for = "rules"
after = "Consult"
rows = "?"

[moves.Consult]
then = [{ add = "@Augury cost", to = "Auguries" }, { roll = "Augury" }]
"""


def _with_omens(top, own):
    return [f"{top}\n{omens.replace('OWN', own)}{_BLANKS}" for omens in _OMENS]


def _house_rules(key):
    top = f'format = 1\ntitle = "House rules"\nextends = "{key}"\n'
    if key in _OWN_NUMBERS:
        return [*_with_omens(top, _OWN_NUMBERS[key]), top]
    return _with_omens(top + '[character.House]\nTokens = { kind = "counter" }\n', "Tokens")


def _lamplighters():
    first, second = _with_omens(LAMPLIGHTERS + _ROUNDS, "Strain")
    second = second.replace("[moves.Trip]", "[moves.Tackle]").replace("Warden", "Keeper")
    return [first, second.replace("Rooftops", "Chimneys"), LAMPLIGHTERS]


VERSIONS = {
    OPEN: _lamplighters(),
    **{key: [*_house_rules(key), REMIXES[key]] for key in GAMES if key != OPEN},
    **{key: [shipped_text(key), *_house_rules(key)] for key in FILE_GAMES},
}
"""By a table's key, a few game files that can follow each other there. `open` has Lamplighters."""
