"""Take the manual's screenshots: python -m scripts.screenshots"""

import base64
import shutil
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageDraw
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


def a_notebook(server):
    seat = server.open("hoist", "Player 1", "The Salt Road", example=True)
    chart = Image.new("RGB", (900, 330), "#bfd8d5")
    pen = ImageDraw.Draw(chart)
    coast = [(0, 0), (520, 0), (470, 70), (340, 110), (300, 190), (150, 220), (90, 330), (0, 330)]
    for land in (coast, [(640, 190), (720, 140), (810, 170), (790, 250), (680, 260)]):
        pen.polygon(land, "#eadfc2", "#5b4a32", 4)
    pen.line([(310, 200), (440, 260), (560, 250), (640, 215)], "#a3322a", 5)
    chart.save(file := BytesIO(), "PNG")
    rows = "2-5 Fog\n6-8 [[1d4]] fishing boats\n9-11 A customs cutter\n12 Lights on [[Gull Rock]]"
    seat.play("write-card", name="At sea", kind="table", text=rows)
    seat.play(
        "write-card",
        name="Gull Rock",
        kind="place",
        text="Off [[The quay]]. [[Isaura]] knows the channel. The tide turns in [[1d6]] hours.",
        secret_text="The keeper is in the Duke's pay.",
        picture=base64.b64encode(file.getvalue()).decode(),
    )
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
    seat = a_notebook(server)
    phone = Screen(browser.new_context(viewport=PHONE)).sit(seat)
    phone.tab("Notebook")
    phone.tap("Gull Rock", "#leaf")
    save(phone, "notebook")
    phone.tap("Back", "#leaf")
    phone.tap("At sea", "#leaf")
    seat.play("roll-table", card="At sea", dice=[3, 4, 3])
    save(phone, "random-table")
