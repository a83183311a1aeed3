"""The spells that every new table is offered, which are in `starter.toml`."""

import tomllib

import msgspec

from aethertable.games.seacat.records.spells import Spell
from aethertable.rulesets.shipped import folder_of

_FILE = tomllib.loads((folder_of("seacat") / "library" / "starter.toml").read_text("utf-8"))

STARTER = tuple(
    msgspec.convert({"name": name, "album": _FILE["album"], **facts}, Spell)
    for name, facts in _FILE["spells"].items()
)
