"""`Survey`: the ids and the names that a whole log uses, so that the upgrade takes none of them."""

import re
from collections.abc import Iterator
from itertools import count

from aethertable.engine.model.upgrades import Stored
from aethertable.rulesets.language.keys import key_of
from aethertable.store.formats.format_6.conversions import FIELD_DEFAULTS

_REF = re.compile(r"@\{#([0-9.]+)\}")


def stored_values(log: list[Stored]) -> Iterator[tuple[Stored, Stored]]:
    """Each change in a log, amended ones too, with its `was` and then with its `now`."""
    for entry in log:
        for step in (entry, *entry.get("amends", ())):
            for change in step.get("changes", ()):
                yield from ((change, change[side]) for side in ("was", "now") if change.get(side))


class Survey:
    def __init__(self, log: list[Stored]) -> None:
        self._ids, names = set[str](), set[str]()
        for change, values in stored_values(log):
            self._ids.add(change["id"])
            if change["kind"] in FIELD_DEFAULTS:
                names.add(values.get("name", ""))
                # A roll in a player's export can use a secret field that the export lacks.
                self._ids.update(_REF.findall(values.get("expression", "")))
            elif change["kind"] == "ruleset":
                names.update(values.get("text", "").splitlines())
        pieces = {piece for name in names for piece in re.split("[=<>]", name)}
        self._keys = "\n".join(f"-{key_of(each)}-" for each in pieces)
        self._counts: dict[str, Iterator[int]] = {}
        self._numbers: dict[str, int] = {}

    def new_id(self, seq: str) -> str:
        """The next id that an entry could have given to a record, as play would."""
        counts = self._counts.setdefault(seq, count(2))
        return next(id for n in counts if (id := f"{seq}.{n}") not in self._ids)

    def free_name(self, name: str) -> str:
        """The name with a number after it, which no field and no version of the rules has."""
        key = key_of(name)
        if key not in self._numbers:
            used = set(re.findall(rf"(?<=-{re.escape(key)}-)\d+(?=-)", self._keys))
            self._numbers[key] = next(n for n in count(2) if str(n) not in used)
        return f"{name[:190]} {self._numbers[key]}"
