"""What the game shows: its forms, sheets, guide and rules reference."""

from aethertable.engine.ui.screens import Screens
from aethertable.games.wands.heists import unspent_downtime
from aethertable.games.wands.screens import forms, guide, sheets, views

SCREENS = Screens(
    forms=forms.FORMS,
    sheet=sheets.sheet,
    board=sheets.board,
    card_sections=sheets.card_sections,
    owed=unspent_downtime,
    table_view=views.table_view,
    character_view=views.character_view,
    guide=guide.guide,
)
