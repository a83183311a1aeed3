"""Run a program for only as long as this script's input is open.

The input closes however its parent ends, so even a server that is killed leaves no tunnel behind.
"""

import os
import subprocess
import sys
import threading

GRACE_SECONDS = 2
"""How long to wait before killing cloudflared, which would wait 30 seconds for its visitors."""


def _stop_at_end_of_input(program: subprocess.Popen[bytes]) -> None:
    os.read(sys.stdin.fileno(), 1)
    program.terminate()
    try:
        program.wait(GRACE_SECONDS)
    except subprocess.TimeoutExpired:
        program.kill()


if __name__ == "__main__":
    try:
        started = subprocess.Popen(sys.argv[1:], stdin=subprocess.DEVNULL)
    except OSError as error:
        sys.exit(error.strerror)
    threading.Thread(target=_stop_at_end_of_input, args=(started,), daemon=True).start()
    started.wait()
