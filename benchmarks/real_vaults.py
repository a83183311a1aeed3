"""Import other people's vaults, and check where every link leads.

    .venv/bin/python -m benchmarks.real_vaults FOLDER...

The check shares no code with the import: it finds each link in the files, and resolves it by path.
With no folder, it times vaults of 375 and 1,500 notes that it makes up.
"""

import posixpath
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from urllib.parse import unquote

from aethertable import Table
from aethertable.engine.model.links import Links
from aethertable.features.cards.random_tables import table_fault, tables_on
from aethertable.features.cards.records import Card, SecretPart
from aethertable.notes.markdown.wikilinks import links_in
from aethertable.notes.vaults.card_layout import plan_cards
from aethertable.notes.vaults.reader import read_folder

FENCE = re.compile(r"(?ms)^[> ]*```(?!ad-)\w*.*?^[> ]*```")
LINK = re.compile(
    r"\[\[([^\[\]|#^\n]+?)\\?(?:[|#^][^\n]*?)?\]\]"
    r"|\]\(<?([^#>\n]+?)(?:#.*?)?>?(?: \".*?\")?\)(?!\S*\.md)"
)


def targets_in(text, path, paths):
    """Yield the paths of the existing notes that a note links to."""
    for found in LINK.finditer(FENCE.sub("", text)):
        wanted = unquote(found[1] or found[2]).strip().lower().removesuffix(".md") + ".md"
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(path.lower()), wanted))
        ending = [each for each in paths if f"/{each}".endswith(f"/{wanted.lstrip('./')}")]
        if beside in paths or ending:
            yield paths[beside if beside in paths else min(ending, key=lambda x: x.count("/"))]


def check(folder):
    table, upload = Table("open", player="GM"), read_folder(folder)
    preview = table.preview("import-cards", markdown=upload)
    table.play("import-cards", markdown=upload)
    state = table._table.state
    path_of = {each.note.name: each.note.path for each in plan_cards(upload, [])}
    paths = {note.path.lower(): note.path for note in upload.notes}
    wanted = Counter(
        (path, target)
        for path in paths.values()
        for target in targets_in((folder / path).read_text("utf-8"), path, paths)
    )
    found = Counter(
        (path_of[card.name], path_of[target.name])
        for card in state.all(Card)
        for page in (card, *state.of(card, SecretPart))
        for target in map(Links(state).target, links_in(page.text))
        if target
    )
    tables = [each for card in state.all(Card) for each in tables_on(card)]
    faults = Counter(fault for each in tables if (fault := table_fault(state, each)))
    lost = wanted - found
    print(
        f"{folder.name}: {len(upload.notes):,} notes, {len(state.all(Card)):,} cards,"
        f" {wanted.total():,} links, {lost.total():,} lost; {len(tables):,} tables,"
        f" {faults.total():,} with a fault; {len(preview['warnings'])} warnings"
    )
    if "--show" in sys.argv:
        print(*list(lost)[:8], *list(faults)[:8], *preview["warnings"], sep="\n")


def timed(count):
    with tempfile.TemporaryDirectory() as name:
        for n in range(count):
            links = " ".join(f"[[Note {(7 * n + k) % count}]] [x](Note%20{k}.md)" for k in range(5))
            rows = "".join(f"| {k} | Result {n}.{k} |\n" for k in range(1, 21))
            rolled = f"| d20 | Omen |\n|-|-|\n{rows}" * (n % 5 == 0)
            text = (
                f"---\ntags:\n  - npc\n---\n{f'The tide turns {n}. ' * 80}\n\n{links}\n\n{rolled}"
            )
            Path(name, f"Note {n}.md").write_text(text)
        table = Table("open", player="GM")
        before, started = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
        table.play("import-cards", markdown=Path(name))
        grown = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before
        print(time.perf_counter() - started, grown / 1_024)


if __name__ == "__main__":
    given = [each for each in sys.argv[1:] if each != "--show"]
    if given and given[0].isdecimal():
        timed(int(given[0]))
    elif given:
        for each in given:
            check(Path(each))
    else:
        command = [sys.executable, "-m", "benchmarks.real_vaults"]
        few, many = (subprocess.check_output([*command, n]).split() for n in ("375", "1500"))
        for what, small, large in zip(
            ("Seconds", "MB"), map(float, few), map(float, many), strict=True
        ):
            print(f"{what}: {small:.1f} for 375, {large:.1f} for 1,500: {large / small:.1f} times")
