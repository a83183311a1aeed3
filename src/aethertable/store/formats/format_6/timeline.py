"""Rewriting a log's changes, so that they lead through the new records for each old state.

An undo runs no rule when it is loaded, so its changes and its amendments must be exact.
"""

from collections import ChainMap
from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass, replace

from aethertable.engine.model.upgrades import Stored
from aethertable.store.formats.format_6.records import Converter, Group
from aethertable.store.formats.format_6.survey import stored_values

Changes = list[Stored]

_ABOUT = ("record", "audience")
_MOST_CHARACTERS = 60
_MOST_IN_A_GROUP = 1_000
"""Play stays within both of these. They bound the work that an edited file can ask for."""


@dataclass
class _OldState:
    groups: MutableMapping[str, Group]
    """No group or record in here is ever edited, so a branch can share them."""
    settings: Stored
    characters: tuple[str, ...] = ()

    def branch(self) -> "_OldState":
        return replace(self, groups=ChainMap({}, self.groups))


def rewrite(log: list[Stored], converter: Converter) -> None:
    timeline = _Timeline(log, converter)
    for entry in log:
        timeline.add(entry)


class _Timeline:
    def __init__(self, log: list[Stored], converter: Converter) -> None:
        self._log, self._converter = log, converter
        self._state = _OldState({}, {})
        self._undone: set[int] = set()
        self._old: dict[int, Changes] = {}
        self._new: dict[int, Changes] = {}
        """By number, each move's changes as they stand, before the upgrade and after it."""
        self._amendments: dict[int, Stored] = {}
        self._converted: dict[str, tuple[Group, Stored, Group]] = {}
        self._group_of: dict[str, str] = {}
        for change, values in stored_values(log):
            if change["kind"] in converter.kinds and not (change.get("was") and change.get("now")):
                self._group_of[change["id"]] = values.get("sheet") or change["id"]

    def add(self, entry: Stored) -> None:
        if entry.get("undoes"):
            self._amend(entry)
        if old := entry.get("changes"):
            entry["changes"] = self._rewritten(self._state, old)
            if not entry.get("undoes"):
                self._old[entry["seq"]], self._new[entry["seq"]] = old, entry["changes"]

    def _amend(self, undo: Stored) -> None:
        """Go over the moves that outlast an undo. A formula can differ where no old value did."""
        undoes, redoes = undo["undoes"], undo.get("redoes", ())
        amends = {each["seq"]: each for each in undo.get("amends", ())}
        since = range(max(min(*undoes, *redoes, *amends, undo["seq"]), 1), undo["seq"])
        since = range(since.start, min(since.stop, len(self._log)))
        state = self._state.branch()
        for seq in reversed(since):
            if seq in self._old and seq not in self._undone:
                self._apply(state, [_inverse(each) for each in reversed(self._old[seq])])
        self._undone.update(undoes)
        self._undone.difference_update(redoes)
        self._old |= {seq: each["changes"] for seq, each in amends.items()}
        self._amendments |= amends
        for seq in since:
            if seq in self._old and seq not in self._undone:
                changes = self._rewritten(state, self._old[seq])
                if seq in amends or changes != self._new[seq]:
                    # An amendment replaces the one before it, so it repeats that one's story.
                    amends[seq] = self._amendments.get(seq, {"seq": seq}) | {"changes": changes}
                    self._new[seq] = changes
        undo["amends"] = [amends[seq] for seq in sorted(amends)]

    def _apply(self, state: _OldState, changes: Changes) -> dict[str, Group]:
        """Apply old changes, and return the groups that they affect, as they were before."""
        before: dict[str, Group] = {}
        for change in changes:
            id, was, now = change["id"], change.get("was"), change.get("now")
            if change["kind"] == "settings":
                state.settings = state.settings | change["now"]
                touched = state.characters
            else:
                touched = (self._group_of[id],) if id in self._group_of else ()
            for key in (each for each in touched if each not in before):
                before[key] = state.groups.get(key, {})
                state.groups[key] = dict(before[key])
            if id not in self._group_of:
                continue
            key, group = touched[0], state.groups[touched[0]]
            if now is None:
                del group[id]
            elif was is None:
                group[id] = now | {"record": change["kind"], "audience": change.get("audience")}
            else:
                if id in before[key] and not was.keys() <= before[key][id].keys():
                    # The record is older than one of its values.
                    before[key] = before[key] | {id: was | before[key][id]}
                group[id] = group[id] | now
            if change["kind"] == "character" and not (was and now):
                others = tuple(each for each in state.characters if each != id)
                state.characters = (*others, id) if now else others
            if len(group) > _MOST_IN_A_GROUP or len(state.characters) > _MOST_CHARACTERS:
                raise ValueError("The table holds more than play allows")
        return before

    def _rewritten(self, state: _OldState, changes: Changes) -> Changes:
        return [each for step in _steps(changes) for each in self._rewritten_step(state, step)]

    def _rewritten_step(self, state: _OldState, changes: Changes) -> Changes:
        """Apply old changes, and return the new ones. Those that still fit are kept as they are."""
        settings, replaced = state.settings, dict[str, Changes]()
        for key, old_was in sorted(self._apply(state, changes).items()):
            old_now = state.groups[key]
            was = self._convert(key, old_was, settings)
            now = self._convert(key, old_now, state.settings)
            whose = was.get(key, {}).get("name", "")
            for id in old_was | old_now | was | now:
                one, other = was.get(id), now.get(id)
                if one is not old_was.get(id) or other is not old_now.get(id):
                    replaced[id] = [] if one == other else [*_changes(id, one, other, whose)]
        rewritten, placed = [], set()
        for change in changes:
            if change["id"] in replaced:
                rewritten += [] if change["id"] in placed else replaced[change["id"]]
                placed.add(change["id"])
            elif change["kind"] not in self._converter.retired_kinds:
                rewritten.append(change)
        return rewritten + [each for id in replaced if id not in placed for each in replaced[id]]

    def _convert(self, key: str, group: Group, settings: Stored) -> Group:
        known = self._converted.get(key)
        if not (known and known[0] is group and known[1] is settings):
            known = group, settings, self._converter.converted(key, group, settings)
            self._converted[key] = known
        return known[2]


def _steps(changes: Changes) -> Iterator[Changes]:
    """Split a move's changes around any showing or hiding, by which its readers are told apart."""
    added = {each["id"] for each in changes if not each.get("was")}
    start, touched, shown = 0, set[str](), set[str]()
    for at, change in enumerate(changes) if added else ():
        id, is_hidden = change["id"], change["id"] in added and not change.get("now")
        if (is_hidden and id in touched) or (id in shown and change.get("was")):
            yield changes[start:at]
            start, touched, shown = at, set(), set()
        (shown if is_hidden else touched).add(id)
    yield changes[start:]


def _inverse(change: Stored) -> Stored:
    return change | {"was": change.get("now"), "now": change.get("was")}


def _changes(id: str, was: Stored | None, now: Stored | None, whose: str) -> Iterator[Stored]:
    """The changes from one version of a record to another. A new audience takes two."""
    if was and now and was["audience"] == now["audience"]:
        names = [name for name in now if was[name] != now[name]]
        sides = {"was": {n: was[n] for n in names}, "now": {n: now[n] for n in names}}
        is_told_with_sheet = now.get("key") and now.get("role")
        yield _about(id, was) | sides | ({"whose": whose} if is_told_with_sheet else {})
        return
    for side, record in (("was", was), ("now", now)):
        if record:
            values = {name: value for name, value in record.items() if name not in _ABOUT}
            yield _about(id, record) | {side: values}


def _about(id: str, record: Stored) -> Stored:
    about = {"id": id, "kind": record["record"], "name": record.get("name", "")}
    return about | {"audience": record["audience"]}
