"""What the game shows: its forms, sheets, guide and rules reference."""

from aethertable.engine.ui.screens import Screens
from aethertable.games.jacks.conditions import effect_of
from aethertable.games.jacks.screens import forms, guide, sheets, views
from aethertable.games.jacks.screens.table_of_rolls import table_of_rolls

SCREENS = Screens(
    forms=forms.FORMS,
    sheet=sheets.sheet,
    board=sheets.board,
    card_sections=sheets.card_sections,
    field_offers=sheets.field_offers,
    line_hints={"conditions": effect_of},
    table_view=views.table_view,
    character_view=views.character_view,
    guide=guide.guide,
    reference_tables={"table-of-rolls": table_of_rolls},
)
