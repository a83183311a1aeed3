"""A draft of a game file: its text, its forms, and its game or else its mistakes."""

from contextlib import suppress
from functools import cached_property, lru_cache

from aethertable.engine.game import Game
from aethertable.games import game_in_file
from aethertable.present.workshop.forms.game import GAME
from aethertable.present.workshop.names import Names
from aethertable.present.workshop.places import Place
from aethertable.refusal import Refusal
from aethertable.rulesets.editing.whole_files import parent_text, whole_file
from aethertable.rulesets.reading.documents import parse_document, tidied
from aethertable.rulesets.reading.mistakes import BadGameFile


class Draft:
    def __init__(self, text: str) -> None:
        self.text = tidied(text)

    @cached_property
    def checked(self) -> Game | BadGameFile:
        try:
            return game_in_file(self.text)
        except BadGameFile as bad:
            return bad

    @property
    def game(self) -> Game | None:
        return self.checked if isinstance(self.checked, Game) else None

    @cached_property
    def whole_text(self) -> str:
        """The text that the forms show and edit. House rules have their game written out in it."""
        with suppress(Refusal):
            if parent_text(parse_document(self.text)):
                return whole_file(self.text)
        return self.text

    @cached_property
    def top(self) -> Place | None:
        """The form for the whole file, unless its text cannot be read at all."""
        try:
            document = parse_document(self.whole_text)
        except BadGameFile:
            return None
        return Place(GAME, document, Names(document))


@lru_cache(maxsize=16)
def draft_of(text: str) -> Draft:
    """A page asks several things about each version of its text."""
    return Draft(text)
