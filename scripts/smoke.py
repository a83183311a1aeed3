"""Start the installed server, play a little, and stop it. CI runs this on each end of our Pythons.

It needs no test library, since the newest Python often has none yet.
"""

import io
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from PIL import Image

COMMAND = [sys.executable, "-m", "aethertable"]


def fetch(url: str, token: str = "", body: bytes | dict[str, Any] | None = None) -> bytes:
    data = json.dumps(body).encode() if isinstance(body, dict) else body
    request = Request(url, data, {"Authorization": f"Bearer {token}"})
    with build_opener(ProxyHandler({})).open(request, timeout=60) as reply:
        return bytes(reply.read())


def play(url: str) -> None:
    assert b"Start a table" in fetch(url)
    opening = {"game": "wands", "name": "Night", "player": "Ana", "example": True}
    opened = json.loads(fetch(f"{url}/api/tables", body=opening))
    table, token = f"{url}/api/tables/{opened['table']}", opened["token"]
    roll = {"move": "free-roll", "expression": "2d6+1", "dice": [3, 4]}
    assert json.loads(fetch(f"{table}/moves", token, roll))["move"] == "free-roll"
    photo = io.BytesIO()
    Image.new("RGB", (40, 30), "red").save(photo, "JPEG")
    upload = fetch(f"{table}/uploads?name=a.jpg&option=picture", token, photo.getvalue())
    picturing = {"move": "set-picture", "on": "Vex", "picture": json.loads(upload)}
    fetch(f"{table}/moves", token, picturing)
    fetch(f"{url}/api/imports", body=fetch(f"{table}/export", token))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["AETHERTABLE_DATABASE"] = str(Path(folder, "tables.sqlite"))
        serving = [*COMMAND, "serve", "--json", "--port", "0"]
        with subprocess.Popen(serving, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout
                play(json.loads(server.stdout.readline())["url"])
            finally:
                server.terminate()
        assert server.returncode == 0
        assert json.loads(subprocess.check_output([*COMMAND, "backups", "--json"]))["backups"]
    print(f"Python {sys.version.split()[0]} serves a table.")


if __name__ == "__main__":
    main()
