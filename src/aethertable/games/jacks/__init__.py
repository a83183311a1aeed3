"""Æther Jacks: agents who weave other people's dreams."""

from aethertable.games.jacks import sheets, waking
from aethertable.games.jacks.characters import CreateCharacter, Jack, JacksSettings
from aethertable.games.jacks.dream import Dream, Hostility, SetHostility
from aethertable.games.jacks.forms import FORMS
from aethertable.games.jacks.new_dream import DreamMove, NewDream
from aethertable.games.jacks.odds import DriftOdds, RollOdds, WakeOdds, WeaveOdds
from aethertable.games.jacks.reference import RULES
from aethertable.games.jacks.rolls import Complication, Failure, Roll, Weave
from aethertable.games.jacks.views import character_view, table_view
from aethertable.kit import Game, Scene, table_tools

__all__ = ["CreateCharacter", "Roll", "Weave"]

GAME = Game(
    key="jacks",
    title="Æther Jacks",
    blurb="Slip into someone's dream and reshape it, while the chaos rises. With a GM.",
    credit="Æther Jacks is by the makers of aether-jacks.com.",
    gm_title="GM",
    character=Jack,
    settings=JacksSettings,
    records=(Hostility, Complication, Failure, waking.WakeCheck),
    fixtures=(Dream(id="dream"),),
    own_moves=(
        *(CreateCharacter, Roll, Weave, waking.AddCondition, waking.ClearCondition),
        *(waking.CallWakeCheck, waking.BringBack, waking.MoveChaos),
        *(DreamMove, SetHostility, NewDream),
    ),
    forms=FORMS,
    tools=table_tools,
    sheet=sheets.sheet,
    board=sheets.board,
    table_view=table_view,
    character_view=character_view,
    ready_made=(
        (
            "An architect",
            CreateCharacter(
                name="Wren",
                lucidity=1,
                empathy=-1,
                specialisation="Architect",
                affinity="orderly",
                memento="A brass plumb line",
            ),
        ),
        (
            "A mind reader",
            CreateCharacter(
                name="Sable",
                mentality=1,
                lucidity=-1,
                specialisation="Mentalist",
                memento="A marked card",
            ),
        ),
        (
            "A confidant",
            CreateCharacter(
                name="Juno",
                empathy=1,
                mentality=-1,
                specialisation="Confidant",
                affinity="chaotic",
                memento="Half a locket",
            ),
        ),
    ),
    example=(
        NewDream(
            name="The drowned library",
            description="Shelves run down into warm, dark water.",
            mark="The archivist",
            mentality=1,
        ),
        Scene(name="The reading room"),
    ),
    queries=(RollOdds, WeaveOdds, DriftOdds, WakeOdds),
    rules=RULES,
)
