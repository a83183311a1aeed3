"""The ready-made Jacks, and the moves that set up the example table."""

from aethertable.games.jacks.characters import CreateCharacter
from aethertable.games.jacks.new_dream import NewDream
from aethertable.games.jacks.rounds import NewScene

READY_MADE = (
    ("An architect", CreateCharacter(
        name="Wren", lucidity=1, empathy=-1, specialisation="Architect", affinity="orderly",
        memento="A brass plumb line",
    )),
    ("A mind reader", CreateCharacter(
        name="Sable", mentality=1, lucidity=-1, specialisation="Mentalist",
        memento="A marked card",
    )),
    ("A confidant", CreateCharacter(
        name="Juno", empathy=1, mentality=-1, specialisation="Confidant", affinity="chaotic",
        memento="Half a locket",
    )),
)  # fmt: skip

EXAMPLE = (
    NewDream(
        name="The drowned library",
        description="Shelves run down into warm, dark water.",
        mark="The archivist",
        mentality=1,
    ),
    NewScene(name="The reading room"),
)
