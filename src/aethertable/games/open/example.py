"""The Night Post: a small game of our own, made only of fields and saved rolls."""

from aethertable.engine.rules.moves import Move
from aethertable.features.cards.foes import AddFoe
from aethertable.features.cards.moves import WriteCard
from aethertable.features.fields.clocks import AddClock, AddCounter, Tick
from aethertable.features.fields.copies import CopyFields
from aethertable.features.fields.moves import WriteList, WriteText
from aethertable.features.fields.saved_rolls import SaveRoll
from aethertable.features.talk.moves import Scene
from aethertable.games.open.characters import CreateCharacter

_HOW_TO_PLAY = """\
You carry the letters that nobody else will, across a city that sleeps badly.

When it could go wrong, roll Dash, Sneak or Sweet-talk, and do what the result says. \
Tick something in your satchel to add 1 to a roll.

Fill Delivered before Dawn fills. At 0 Oil your lamp is out, and every roll takes 1 off."""

_BANDS = (
    "6-: Trouble finds you. Tick Dawn\n"
    "7-9: You get through. Burn 1 Oil, and tick Delivered\n"
    "10+: Clean away. Tick Delivered"
)

NIGHT_POST: tuple[Move, ...] = (
    WriteCard(name="The Night Post", kind="handout", text=_HOW_TO_PLAY, pin=True),
    CreateCharacter(name="Tamsin", about="She knows every roof between here and the river."),
    AddCounter(on="Tamsin", name="Legs"),
    AddCounter(on="Tamsin", name="Hush"),
    AddCounter(on="Tamsin", name="Charm"),
    SaveRoll(on="Tamsin", name="Dash", expression="2d6+@Legs", bands=_BANDS),
    SaveRoll(on="Tamsin", name="Sneak", expression="2d6+@Hush", bands=_BANDS),
    SaveRoll(on="Tamsin", name="Sweet-talk", expression="2d6+@Charm", bands=_BANDS),
    AddCounter(on="Tamsin", name="Oil", value=4, most=4),
    WriteList(on="Tamsin", name="Satchel", lines=("A rope", "A false seal", "A meat pie")),
    WriteText(on="Tamsin", name="The letter that you never delivered"),
    CopyFields(on="Tamsin", with_values=True),
    CreateCharacter(name="Orlo", about="No doorman has ever turned him away twice."),
    Tick(on="Tamsin", clock="Legs", to=2),
    Tick(on="Tamsin", clock="Hush", to=1),
    Tick(on="Orlo", clock="Charm", to=2),
    Tick(on="Orlo", clock="Legs", to=1),
    AddClock(name="Delivered", segments=8),
    AddClock(name="Dawn", segments=6),
    AddFoe(name="The toll-keeper's geese", segments=4),
    Scene(name="The sorting room, at midnight"),
)
