"""From format 1 to 2, in which secrets have audiences, and what waits holds ids."""

from aethertable.engine.model.upgrades import Stored, Upgrade, waiting_move

_ABOUT = ("record", "title", "audience")
_WORDS = {"note": "a note", "chat": "something that was said"}


def upgrade(log: list[Stored], own: Upgrade | None) -> None:
    """Edit a log in place. `own` is the game's part."""
    records: dict[str, Stored] = {}
    undone: set[int] = set()
    for entry in log:
        by_gm = records.get(entry.get("seat", ""), {}).get("gm", False)
        for change in entry.get("changes", ()):
            _give_audience(change, records)
            if own:
                own(change, records)
            _pin_character(change)
            _match_what_was(change, records)
            _apply(records, change)
        _give_entry_audience(entry, log)
        if by_gm and entry["move"]["move"] not in (*_WORDS, "free-roll"):
            entry["as_gm"] = True
        _unquote(entry, log)
        if entry.get("undoes"):
            _undo(entry, log, records, undone)


def _give_audience(change: Stored, records: dict[str, Stored]) -> None:
    keeper = change.pop("keeper", None)
    if keeper is None:
        return
    if change["id"] in records:
        change["audience"] = records[change["id"]]["audience"]
    elif records[keeper]["gm"] and change["kind"] != "dice":
        change["audience"] = []
    else:
        change["audience"] = [keeper]


def _pin_character(change: Stored) -> None:
    move = waiting_move(change)
    if "character" in move:
        move["character"] = f"#{change['now']['character']}"


def _match_what_was(change: Stored, records: dict[str, Stored]) -> None:
    """Make a question's removal match the upgraded form in which it was asked."""
    if change["kind"] in ("call", "dice") and change.get("was") is not None:
        change["was"]["move"] = records[change["id"]]["move"]


def _give_entry_audience(entry: Stored, log: list[Stored]) -> None:
    """Give an entry about a secret record that record's audience."""
    keeper = entry.pop("keeper", None)
    if keeper is None:
        return
    about = [*entry.get("changes", ()), *(log[seq - 1] for seq in entry.get("undoes", ()))]
    entry["audience"] = next((each["audience"] for each in about if "audience" in each), [keeper])


def _unquote(entry: Stored, log: list[Stored]) -> None:
    """Format 2 hides undone words, so remove the quotations of them from other entries."""
    name = entry["move"]["move"]
    if name == "reveal":
        text = f"{entry['by']} reveals move {entry['reveals']}."
        entry["story"] = [{"type": "line", "text": text}]
    elif name == "undo" and (what := _WORDS.get(log[entry["undoes"][0] - 1]["move"]["move"])):
        entry["story"] = [{"type": "line", "text": f"{entry['by']} undoes {what}."}]


def _undo(entry: Stored, log: list[Stored], records: dict[str, Stored], undone: set[int]) -> None:
    """Give an undo changes of its own. Format 1 just left undone entries out of the state."""
    before = dict(records)
    since = log[entry["undoes"][0] - 1 : entry["seq"] - 1]
    standing = [each for each in since if each["seq"] not in undone and not each.get("undoes")]
    for each in reversed(standing):
        for change in reversed(each.get("changes", ())):
            _apply(records, change | {"was": change.get("now"), "now": change.get("was")})
    undone.update(entry["undoes"])
    for each in standing:
        if each["seq"] not in undone:
            for change in each.get("changes", ()):
                _apply(records, change)
    touched = (change["id"] for each in standing for change in each.get("changes", ()))
    pairs = ((id, before.get(id), records.get(id)) for id in dict.fromkeys(touched))
    entry["changes"] = [
        _change(id, was, now) for id, was, now in pairs if _fields(was) != _fields(now)
    ]


def _fields(record: Stored | None) -> Stored | None:
    return record and {name: record[name] for name in record if name not in _ABOUT}


def _change(id: str, before: Stored | None, after: Stored | None) -> Stored:
    was, now, about = _fields(before), _fields(after), before or after or {}
    if was and now:
        names = [name for name in now if was[name] != now[name]]
        was, now = {name: was[name] for name in names}, {name: now[name] for name in names}
    change = {"id": id, "kind": about["record"], "name": about["title"], "was": was, "now": now}
    return change | {"audience": about["audience"]}


def _apply(records: dict[str, Stored], change: Stored) -> None:
    """A record that the table started with is known only by the fields that have changed."""
    if change.get("now") is None:
        del records[change["id"]]
    else:
        about = {
            "record": change["kind"],
            "title": change.get("name", ""),
            "audience": change.get("audience"),
        }
        records[change["id"]] = records.get(change["id"], {}) | change["now"] | about
