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
    """The unsent texts of one session. `play` makes a move, and returns whether it was made."""

    def __init__(self, play: Callable[[Mapping[str, Any]], bool]) -> None:
        self._play = play
        self._texts: list[_UnsentText] = []

    def __bool__(self) -> bool:
        return bool(self._texts)

    def keep(self, about: str, text: str, carry_on: Callable[[], object] | None = None) -> None:
        """Keep a text, unless it is blank. `carry_on` opens its form again as it was left."""
        if text.strip():
            self._texts.append(_UnsentText(about, text, carry_on))
            output.show(output.text("What you typed is kept, under “Not sent”.", "yellow"))

    def menu(self) -> list[tuple[str, Callable[[], object]]]:
        return [
            (f"Not sent: {each.about}: {each.text[:40]}", partial(self._offer_choices, each))
            for each in self._texts
        ]

    def show(self) -> None:
        for each in self._texts:
            _show(each)

    def _offer_choices(self, unsent: _UnsentText) -> None:
        _show(unsent)
        note = {"move": "note", "text": unsent.text}
        choices: list[tuple[str, Callable[[], object]]] = [
            ("Post it as a note", partial(self._play, note)),
            ("Keep it as a secret note", partial(self._play, note | {"secret": True})),
            ("Discard it", lambda: True),
            ("Back", lambda: False),
        ]
        if carry_on := unsent.carry_on:
            # The form keeps the text again, if it is left again.
            choices.insert(0, ("Carry on with it", lambda: carry_on() or True))
        if choose("And so?", choices)():
            self._texts.remove(unsent)


def _show(unsent: _UnsentText) -> None:
    output.show(output.text(f"Not sent: {unsent.about}", "yellow"), output.text(unsent.text))
