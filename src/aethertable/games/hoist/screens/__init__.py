"""What the game shows: its forms, sheets, guide and rules reference."""

from aethertable.engine.ui.screens import Screens
from aethertable.games.hoist.screens import forms, guide, reference, sheets

SCREENS = Screens(
    forms=forms.FORMS,
    sheet=sheets.sheet,
    board=sheets.board,
    guide=guide.guide,
    reference=reference.RULES,
)
