"""A small SVG canvas. It is styled by attributes alone, so a saved file looks like the page."""

import textwrap
from collections.abc import Iterable
from html import escape
from unicodedata import east_asian_width

from aethertable.text.phrases import printable

WIDTH = 380
MARGIN = 4
TEXT_SIZE = 12


def text_width(words: str, size: int = TEXT_SIZE) -> float:
    """Estimate a text's width. The estimate errs wide, because the reader's font is unknown."""
    return size * sum(map(_letter_width, words))


def _letter_width(letter: str) -> float:
    if east_asian_width(letter) in "WF" or letter in "MWmw@%":
        return 1.1
    return 0.75 if letter.isupper() else 0.64


def _wrapped(words: str, room: float, size: int) -> list[str]:
    for letters in range(int(room / text_width("n", size)), 1, -1):
        lines = textwrap.wrap(words, letters)
        if all(text_width(line, size) <= room for line in lines):
            return lines
    return list(words)


class Canvas:
    """A drawing that grows downward. Every `y` is measured from `bottom`, its current height."""

    def __init__(self) -> None:
        self.bottom = 0.0
        self._shapes: list[str] = []

    def text(
        self, x: float, y: float, words: str, anchor: str = "start", size: int = TEXT_SIZE
    ) -> None:
        self._shapes.append(
            f'<text x="{x:.1f}" y="{self.bottom + y:.1f}" text-anchor="{anchor}"'
            f' font-size="{size}" fill="currentColor">{escape(printable(words))}</text>'
        )

    def paragraph(self, words: str, x: float = MARGIN, size: int = TEXT_SIZE) -> None:
        """Draw wrapped text, and move `bottom` below it."""
        for line in _wrapped(words, WIDTH - MARGIN - x, size):
            self.text(x, size + 1, line, size=size)
            self.bottom += size + 5

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        self._shapes.append(
            f'<rect x="{x:.1f}" y="{self.bottom + y:.1f}" width="{width:.2f}"'
            f' height="{height:.2f}" fill="{colour}"/>'
        )

    def line(self, points: Iterable[tuple[float, float]], colour: str, dashes: str) -> None:
        path = " ".join(f"{x:.1f},{self.bottom + y:.1f}" for x, y in points)
        self._shapes.append(
            f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2.5"'
            f' stroke-linejoin="round" stroke-dasharray="{dashes}"/>'
        )

    def as_svg(self, title: str, background: str = "") -> str:
        behind = f'<rect width="100%" height="100%" fill="{background}"/>' if background else ""
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {self.bottom:g}"'
            f' role="img" font-family="sans-serif"><title>{escape(printable(title))}</title>'
            f"{behind}{''.join(self._shapes)}</svg>\n"
        )
