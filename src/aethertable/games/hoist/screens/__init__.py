"""What the game shows: its forms, sheets and guide."""

from aethertable.engine.ui.forms import offer
from aethertable.engine.ui.screens import Screens
from aethertable.games.hoist.screens import forms, guide, sheets
from aethertable.games.hoist.spellcasting import Cast

SCREENS = Screens(
    forms=forms.FORMS,
    sheet=sheets.sheet,
    board=sheets.board,
    meant_instead={"channel": offer("Cast a spell", Cast)},
    guide=guide.guide,
)
