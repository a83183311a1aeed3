"""A stand-in for cloudflared, which writes a log like the real one's and connects to nothing."""

import os
import sys
from pathlib import Path

from tests.support.quick import skip_if_quick

SCRIPT = """#!{python}
import json, os, signal, sys, time

def log(level, text):
    print("2026-01-01T00:00:00Z", level, text, file=sys.stderr, flush=True)

folder, act = os.path.dirname(__file__), {act!r}
with open(os.path.join(folder, "started.json"), "w") as file:
    json.dump({{"pid": os.getpid(), "arguments": sys.argv[1:], "names": list(os.environ)}}, file)
# The real one takes half a minute to stop.
signal.signal(signal.SIGTERM, signal.SIG_IGN)
log("ERR", f"Configuration file {{os.devnull}} was empty")
log("INF", "Terms of use are at https://www.cloudflare.com/website-terms/")
log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
if act == "offline":
    sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com": no such host')
if act == "limited":
    log("ERR", 'Error unmarshaling QuickTunnel response: status_code="429 Too Many Requests"')
    sys.exit("failed to unmarshal quick Tunnel: invalid character 'e' looking for a value")
if act == "down":
    sys.exit("quick tunnel provisioning failed with status 503: upstream error")
if act != "silent":
    log("INF", "|  https://{name}.trycloudflare.com      |")
if act in ("works", "lost"):
    log("INF", "Registered tunnel connection connIndex=0 protocol=http2")
if act == "lost":
    for _ in range(3):
        log("ERR", 'Register tunnel error from server side error="Unauthorized" connIndex=0')
        log("INF", "Retrying connection in up to 2s connIndex=0")
if act == "works":
    for _ in range(3_000):
        log("INF", "More than a pipe holds, which somebody has to read.")
    open(os.path.join(folder, "drained"), "w").close()
time.sleep(300)
"""


def stand_in(folder, monkeypatch, act="works", name="salt-road"):
    """Make the stand-in the only program on the PATH, so the real one cannot be started."""
    skip_if_quick()
    program = Path(folder) / "cloudflared"
    program.write_text(SCRIPT.format(python=sys.executable, act=act, name=name))
    program.chmod(0o755)
    monkeypatch.setenv("PATH", os.fspath(folder))
