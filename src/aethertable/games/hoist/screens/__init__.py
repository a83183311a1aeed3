"""What the game shows: its forms, sheets and guide."""

from aethertable.engine.ui.screens import Screens
from aethertable.games.hoist.screens import forms, guide, sheets

SCREENS = Screens(
    forms=forms.FORMS,
    sheet=sheets.sheet,
    board=sheets.board,
    guide=guide.guide,
)
