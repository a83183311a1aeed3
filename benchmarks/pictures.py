"""What 100 photos add to the time and the peak memory of a command.

    .venv/bin/python -m benchmarks.pictures

Each command is a process of its own, on Linux. The two tables have the same cards, and take turns.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from io import BytesIO
from pathlib import Path
from random import Random

PHOTOS, RUNS = 100, 5


def photo(seed):
    from PIL import Image

    grain = Image.frombytes("RGB", (400, 300), Random(seed).randbytes(400 * 300 * 3))
    grain.resize((1_600, 1_200), Image.Resampling.BICUBIC).save(file := BytesIO(), "JPEG")
    return file.getvalue()


def prepare(folder):
    from aethertable.host.tables import Host
    from aethertable.store.db.upgrade import open_database

    for name in ("none", "photos"):
        with closing(open_database(f"{folder}/{name}.sqlite")) as database:
            host = Host(database)
            made = host.open("open", "Night", "Ana", {})
            (token,) = made.tokens.values()
            for number in range(PHOTOS):
                card = {"move": "write-card", "name": f"Card {number}"}
                picture = {"picture": photo(number)} if name == "photos" else {}
                host.play(made.table, token, card | picture)


def measured(database, *arguments):
    """Run a command, and return its seconds and its peak megabytes."""
    command = [sys.executable, "-m", "aethertable", *arguments]
    environment = os.environ | {"AETHERTABLE_DATABASE": database}
    started = time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    return time.perf_counter() - started, usage.ru_maxrss / 1_000


def commands(stem):
    return {
        "Opening it for a chat line": (f"{stem}.sqlite", "do", "Night", "chat", "--text", "Hi"),
        "Exporting it": (f"{stem}.sqlite", "export", "Night", f"{stem}.json", "--force"),
        "Importing it": (f"{stem}.imported.sqlite", "import", f"{stem}.json"),
    }


def main():
    with tempfile.TemporaryDirectory() as folder:
        # Prepare in another process, since a child's peak memory starts at its parent's.
        subprocess.run([sys.executable, "-m", "benchmarks.pictures", folder], check=True)
        bare, full = commands(f"{folder}/none"), commands(f"{folder}/photos")
        for label in bare:
            runs = [(*measured(*bare[label]), *measured(*full[label])) for _ in range(RUNS)]
            seconds, size, seconds_with, size_with = map(statistics.median, zip(*runs, strict=True))
            took = f"{seconds:.2f} s, {seconds_with:.2f} s, {seconds_with / seconds:.2f}"
            print(
                f"| {label} | {took} | {size:.0f} MB, {size_with:.0f} MB, {size_with / size:.2f} |"
            )
        print(f"The export is {Path(folder, 'photos.json').stat().st_size / 10**6:.0f} MB.")


if __name__ == "__main__":
    prepare(sys.argv[1]) if sys.argv[1:] else main()
