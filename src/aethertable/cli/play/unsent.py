"""Words that were typed in `play` and made no move. They stay until they are used or discarded."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from aethertable.cli import output
from aethertable.cli.play.prompts import choose


class _UnsentText(NamedTuple):
    about: str
    text: str
    carry_on: Callable[[], object] | None


class UnsentTexts:
    """`play` makes a move, and gives whether it was made."""

    def __init__(self, play: Callable[[Mapping[str, Any]], bool]) -> None:
        self._play = play
        self._kept: list[_UnsentText] = []

    def __bool__(self) -> bool:
        return bool(self._kept)

    def keep(self, about: str, text: str, carry_on: Callable[[], object] | None = None) -> None:
        """`carry_on` opens their form again as it was left."""
        if text.strip():
            self._kept.append(_UnsentText(about, text, carry_on))
            output.show(output.text("What you typed is kept, under “Not sent”.", "yellow"))

    def menu(self) -> list[tuple[str, Callable[[], object]]]:
        return [
            (f"Not sent: {each.about}: {each.text[:40]}", partial(self._settle, each))
            for each in self._kept
        ]

    def show(self) -> None:
        for each in self._kept:
            _show(each)

    def _settle(self, words: _UnsentText) -> None:
        _show(words)
        note = {"move": "note", "text": words.text}
        ways: list[tuple[str, Callable[[], object]]] = [
            ("Post it as a note", partial(self._play, note)),
            ("Keep it as a secret note", partial(self._play, note | {"secret": True})),
            ("Discard it", lambda: True),
            ("Back", lambda: False),
        ]
        if carry_on := words.carry_on:
            # The form keeps them again, if it is left again.
            ways.insert(0, ("Carry on with it", lambda: carry_on() or True))
        if choose("And so?", ways)():
            self._kept.remove(words)


def _show(words: _UnsentText) -> None:
    output.show(output.text(f"Not sent: {words.about}", "yellow"), output.text(words.text))
