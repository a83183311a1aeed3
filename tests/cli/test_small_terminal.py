"""`play` on a real terminal of 80 by 24, as an emulator draws it."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time

import pyte
import pytest

from tests.support.programs import PATIENCE
from tests.support.quick import skip_if_quick
from tests.support.servers.web import COMMAND


class Terminal:
    def __init__(self, *arguments):
        self.ours, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.screen = pyte.Screen(80, 24)
        self.screen.write_process_input = self.type
        self.stream = pyte.ByteStream(self.screen)
        env = {
            name: value
            for name, value in os.environ.items()
            if name not in ("NO_COLOR", "COLUMNS", "LINES")
        }
        self.process = subprocess.Popen(
            [*COMMAND, *arguments],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env=env | {"TERM": "xterm"},
        )
        os.close(theirs)

    def type(self, keys):
        os.write(self.ours, keys.encode())

    def shows(self, *wanted):
        """Wait until all of these are on the screen at once."""
        deadline = time.monotonic() + PATIENCE
        while not all(each in "\n".join(self.screen.display) for each in wanted):
            assert time.monotonic() < deadline, "\n".join(self.screen.display)
            if select.select([self.ours], [], [], 0.1)[0]:
                self.stream.feed(os.read(self.ours, 65_536))


@pytest.fixture
def terminal(cli):
    skip_if_quick()
    opened = []

    def playing(game):
        cli("new", game, "Night", "--example")
        opened.append(Terminal("play", "Night"))
        return opened[0]

    yield playing
    opened[0].process.kill()
    opened[0].process.wait()
    os.close(opened[0].ours)


def test_the_guide_and_the_sheet_stay_in_view_through_a_roll(terminal):
    screen = terminal("wands")
    screen.shows("Moth · Stress 0", "→ Yet to come in: your Client", "What next?")
    screen.type("Vex\r")
    screen.shows("│ Vex · Stress 0", "Sneak 2, Steal 2", "Roll Toil")
    screen.type("Roll Sneak\r")
    screen.shows("│ Vex · Stress 0", "Success, at a cost", "Use real dice")
    screen.type("Use real\r")
    screen.shows("Type the faces")
    screen.type("5 1\r")
    screen.shows("[5] (1)", "Success, at a cost", "│ Vex · Stress 0", "Note the cost")
    screen.type("Note the cost\r")
    screen.shows("Vex's wand misfires")


def test_the_longest_sheet_stays_in_view_above_the_longest_menu(terminal):
    screen = terminal("hoist")
    screen.shows("What next?")
    screen.type("Isaura\r")
    screen.shows("│ Isaura · Stress 0", "Wreck 0", "Willpower 1", "Cast Brass")
