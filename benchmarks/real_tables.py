"""Read other people's random tables, and compare each with an independent reading.

    .venv/bin/python -m benchmarks.real_tables FOLDER... [--show]

The other reading shares no code with ours, and knows only tables that leave no room for doubt:
a Markdown table as markdown-it parses it, a text file whose every line is numbered, and a JSON
list of results, which is pasted one to a line. Each is read alone, and then in its whole file.
"""

import json
import re
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from aethertable.notes.tables.reader import read_tables

MARKDOWN = MarkdownIt("commonmark").enable("table")
RANGE = re.compile(r"[*\s]*(\d+)(?:\s*[-–‒—]\s*(\d+))?[*\s]*")
NUMBERED = re.compile(r"(\d+)(?:\s*-\s*(\d+))?[.\s]+(.*)")
DICE = re.compile(r"(\d*)d(\d+)", re.IGNORECASE)


class Known(NamedTuple):
    text: str
    rows: list[tuple[int, int, str]]
    dice: str = ""


def ends(low, high):
    low, high = int(low) or 100, int(high or low) or 100
    return low, high


def markdown_tables(text):
    lines, table, span = text.split("\n"), None, None
    for token in MARKDOWN.parse(text):
        if token.type == "table_open":
            table, span = [], token.map
        elif token.type == "tr_open":
            table.append([])
        elif token.type == "inline" and table:
            table[-1].append(token.content)
        elif token.type == "table_close":
            yield from known_table("\n".join(lines[slice(*span)]), table)
            table = None


def known_table(text, table):
    # A line under a table, such as a block id, is a row to Markdown.
    rows = [row for row in table if any(row[1:]) or RANGE.fullmatch(row[0])]
    heading = rows.pop(0) if rows and not RANGE.fullmatch(rows[0][0]) else [""]
    if heading[0] and not (DICE.search(heading[0]) or heading[0] == "Roll"):
        return
    if len(rows) < 2 or not all(RANGE.fullmatch(row[0]) for row in rows):
        return
    halves = range(0, len(rows[0]), 2) if RANGE.fullmatch("".join(rows[0][2:3])) else [0]
    found = (
        (RANGE.fullmatch(row[at]), row[at + 1]) for at in halves for row in rows if row[at + 1 :]
    )
    dice = [each[0] for each in DICE.finditer(heading[0])]
    if len(dice) < 2 and not RANGE.fullmatch(heading[-1]):
        yield Known(text, [(*ends(*n.groups()), words) for n, words in found if n], "".join(dice))


def numbered_file(text):
    found = [NUMBERED.fullmatch(line.strip()) for line in text.splitlines() if line.strip()]
    if len(found) > 1 and all(found):
        yield Known(text, [(*ends(each[1], each[2]), each[3]) for each in found])


def json_lists(value):
    if isinstance(value, dict):
        for each in value.values():
            yield from json_lists(each)
    elif isinstance(value, list):
        texts = [isinstance(each, dict) and each.get("entry") for each in value]
        if len(texts) > 3 and all(
            isinstance(t, str) and t.strip() and "\n" not in t for t in texts
        ):
            yield Known("\n".join(texts), [(n, n, t) for n, t in enumerate(texts, 1)])
        else:
            for each in value:
                yield from json_lists(each)


def fault_in(known):
    numbers = [n for low, high, _ in known.rows for n in range(low, high + 1)]
    count, sides = (
        DICE.fullmatch(known.dice).groups() if known.dice else (1, max(numbers, default=0))
    )
    wanted = set(range(int(count or 1), int(count or 1) * int(sides) + 1))
    if sides in ("66", "666"):
        wanted = {int("".join(faces)) for faces in product("123456", repeat=len(sides))}
    faults = {
        "backwards": any(low > high for low, high, _ in known.rows),
        "empty": not all(words for _, _, words in known.rows),
        "overlap": len(numbers) > len(set(numbers)),
        "gap": bool(wanted - set(numbers)) and (known.dice or min(numbers) != 2),
    }
    return [name for name, has in faults.items() if has]


def words_of(text):
    return re.sub(r"<br ?/?>|dic?e:|\W", "", text)


def agrees(known, table):
    ours = {n: words_of(row.text) for row in table.rows for n in numbers_of(row)}
    theirs = {n: words_of(words) for low, high, words in known.rows for n in range(low, high + 1)}
    return ours.keys() == theirs.keys() and all(ours[n].startswith(theirs[n]) for n in ours)


def numbers_of(row):
    return range(int(max(row.low, -1_000)), int(min(row.high, 10_000)) + 1)


def verdict(known, tables):
    faults = fault_in(known)
    alike = [each for each in tables if agrees(known, each)]
    if faults:
        is_named = any(name in each.fault for each in tables for name in faults)
        return "faulty, and the cause is named" if is_named else "faulty, with no true cause"
    if any(not each.fault and not each.is_in_doubt for each in alike):
        return "right"
    if any(each.is_in_doubt for each in tables):
        return "asked"
    return "refused with a false cause" if alike or tables[0].fault else "silently wrong"


def known_in(path):
    text = path.read_text("utf-8", errors="replace")
    if path.suffix == ".json":
        return text, json_lists(json.loads(text)) if '"entry"' in text else ()
    return text, (markdown_tables if path.suffix == ".md" else numbered_file)(text)


def main(folders, show):
    total = Counter()
    for folder in map(Path, folders):
        tally = Counter()
        for path in sorted(folder.rglob("*")):
            if path.suffix not in (".md", ".txt", ".table", ".json") or "/." in str(path):
                continue
            text, tables = known_in(path)
            for known in tables:
                said = verdict(known, read_tables(known.text).tables)
                if said == "right" and path.suffix == ".md":
                    said = verdict(known, read_tables(text).tables)
                tally[said] += 1
                if show and said not in ("right", "faulty, and the cause is named"):
                    print(f"--- {said}: {path}\n{known.text[:400]}")
        print(folder, dict(tally))
        total += tally
    print(f"In all, {total.total():,}:", dict(total))


if __name__ == "__main__":
    main([each for each in sys.argv[1:] if each != "--show"], "--show" in sys.argv)
