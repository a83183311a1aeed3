"""What the game shows: its forms, sheets and guide."""

from aethertable.engine.ui.screens import Screens
from aethertable.games.seacat.library.catalogue import offered_spells
from aethertable.games.seacat.library.csv_rows import spell_rows
from aethertable.games.seacat.records.spells import Spell
from aethertable.games.seacat.screens import forms, guide, sheets, views

SCREENS = Screens(
    forms=forms.FORMS,
    sheet=sheets.sheet,
    board=sheets.board,
    card_sections=sheets.card_sections,
    table_view=views.table_view,
    character_view=views.character_view,
    lists={
        "spells": lambda state: spell_rows(state.all(Spell)),
        "spells-and-starters": lambda state: spell_rows(offered_spells(state)),
    },
    guide=guide.guide,
)
