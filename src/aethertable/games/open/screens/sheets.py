"""A character's sheet, apart from the fields that the table adds."""

from msgspec.structs import replace

from aethertable.engine.model.state import State
from aethertable.engine.ui.panels import Item, Panel, Section
from aethertable.games.open.characters import Anyone


def sheet(state: State, character: Anyone, panel: Panel) -> Panel:
    about = (Item("", character.about),) if character.about else ()
    tags = (character.ending,) if character.ending else ()
    sections = (*panel.sections, Section(parts=about))
    return replace(panel, sections=sections, tags=(*tags, *panel.tags))
