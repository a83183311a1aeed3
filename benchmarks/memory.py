"""The peak memory of reading the largest files that are accepted, and some that are refused.

    .venv/bin/python -m benchmarks.memory [WORD]

Each file is read in its own process, on Linux, and compared with reading a tiny picture.
"""

import re
import subprocess
import sys
import tempfile
import time
import zipfile
from functools import partial
from pathlib import Path

from aethertable import Refusal, Table


def picture(path, size, mode="RGB", **options):
    import pillow_heif
    from PIL import Image

    pillow_heif.register_heif_opener()
    image = Image.new(mode, size, "teal")
    if mode == "RGBA":
        image.putalpha(200)
    image.save(path, **options)


def vault(path, notes, start="", sentences=3_000):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(notes):
            archive.writestr(f"{number}.md", start + "The tide turns. " * sentences)


_QUICKLY = {"enc_params": {"preset": "ultrafast"}}
CASES = {
    "tiny.png": partial(picture, size=(40, 30)),
    "108 MP.jpg": partial(picture, size=(12_000, 9_000)),
    "80 MP progressive.jpg": partial(picture, size=(10_000, 8_000), progressive=True),
    "108 MP progressive.jpg": partial(picture, size=(12_000, 9_000), progressive=True),
    "69 MP.png": partial(picture, size=(8_300, 8_300), mode="RGBA", compress_level=1),
    "17 MP.webp": partial(picture, size=(4_096, 4_096), mode="RGBA", lossless=True),
    "79 MP.webp": partial(picture, size=(8_900, 8_900), lossless=True, method=1),
    "14 MP.avif": partial(picture, size=(3_700, 3_700), mode="RGBA", subsampling="4:4:4", speed=10),
    "48 MP.heic": partial(picture, size=(8_064, 6_048), tile_size=512, **_QUICKLY),
    "690 long notes.zip": partial(vault, notes=690),
    "5,000 notes with links.zip": partial(vault, notes=5_000, start="[[1]] " * 20, sentences=390),
    "170 long notes with emoji.zip": partial(vault, notes=170, start="🐈"),
    "690 long notes with emoji.zip": partial(vault, notes=690, start="🐈"),
    "12,000 long notes.zip": partial(vault, notes=12_000),
}


def read(path):
    table, started, result = Table("open", player="GM"), time.process_time(), "taken"
    try:
        if path.suffix == ".zip":
            table.play("import-cards", markdown=path)
        else:
            table.play("write-card", name="Map", picture=path)
    except Refusal as refusal:
        result = refusal.message
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]
    print(int(peak) * 1_024, time.process_time() - started, result)


def main(word=""):
    least = None
    with tempfile.TemporaryDirectory() as folder:
        for name, make in CASES.items():
            if least and word not in name:
                continue
            make(path := Path(folder, name))
            command = [sys.executable, "-m", "benchmarks.memory", "--read", path]
            peak, seconds, result = subprocess.check_output(command, text=True).split(" ", 2)
            least = least or int(peak)
            figures = f"{int(peak) / 10**6:.0f} MB, {int(peak) / least:.1f} times the least"
            print(f"{name}: {figures}, {float(seconds):.1f} s, {result.strip()}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--read"]:
        read(Path(sys.argv[2]))
    else:
        main(*sys.argv[1:])
