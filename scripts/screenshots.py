"""Take the manual's screenshots: python -m scripts.screenshots"""

import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.browsing import CHROMIUMS, FLAGS, LAPTOP, PHONE, Screen
from tests.support.serving import Process

FOLDER = Path(__file__).parents[1] / "docs/images"
PHONES = {
    "wands": ("Roll Sneak", "dark"),
    "hoist": ("Gold", "light"),
    "jacks": ("Weave with Lucidity", "dark"),
    "seacat": ("Cast: Small Regrettable Star", "light"),
}


def save(screen, name):
    screen.page.wait_for_timeout(1_000)
    screen.page.screenshot(path=FOLDER / f"{name}.png")


def a_heist(server):
    seat = server.open("wands", "Player 1", "The Cloak Job", example=True)
    other = seat.join("Player 2")
    other.play("take-sheet", character="Bram")
    for name in ("Odile", "Moth"):
        seat.play("remove-character", character=name)
    seat.play("add-clock", name="The guards notice", segments=6)
    seat.play("tick", clock="The guards notice", by=2)
    seat.play("roll", action="sneak", push=True, why="Past the gatehouse", dice=[2, 6, 4])
    other.play("roll", action="flirt", why="To keep the porter talking", dice=[3])
    return seat


with (
    tempfile.TemporaryDirectory() as data,
    Process(f"{data}/tables.sqlite") as server,
    sync_playwright() as playwright,
):
    browser = playwright.chromium.launch(
        executable_path=next(filter(None, map(shutil.which, CHROMIUMS))), args=FLAGS
    )
    laptop = Screen(browser.new_context(viewport=LAPTOP, color_scheme="dark"))
    save(laptop.sit(a_heist(server)), "table")
    for game, (button, theme) in PHONES.items():
        seat = server.open(game, "Player 1", "Game night", example=True)
        if game != "wands":
            seat = seat.join("Player 2")
            seat.play(
                "take-sheet", character={"hoist": "Isaura", "jacks": "Wren", "seacat": "Pike"}[game]
            )
        phone = Screen(browser.new_context(viewport=PHONE, color_scheme=theme)).sit(seat)
        phone.tap(button)
        save(phone, game)
