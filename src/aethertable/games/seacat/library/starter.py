"""A dozen spells of our own, so that a new table can cast at once. None is Luka Rejec's."""

from typing import Any

from aethertable.games.seacat.records.spells import Spell

ALBUM = "Aethertable's starter album (ours, not official)"


def _spell(name: str, skill: str, power: int, tags: str, description: str, **more: Any) -> Spell:
    return Spell(
        name=name,
        skill=skill,
        power=power,
        tags=tuple(tags.split()),
        description=description,
        album=ALBUM,
        **more,
    )


STARTER = (
    _spell("Pocket Dawn", "Lanternlore", 1, "regular", "A thumb of sunrise hovers where you point.", core=True, range="here", duration="1 hour"),
    _spell("Glare Lance", "Lanternlore", 1, "attack", "Yesterday's noon, sharpened and thrown.", effect="1d8", range="near"),
    _spell("Borrowed Shadow", "Lanternlore", 2, "focus", "Someone's shadow gets up and runs your errands.", range="near"),
    _spell("Small Regrettable Star", "Lanternlore", 4, "attack dangerous", "It is born, it rages and it dies, all in one breath.", effect="4d6", range="there"),
    _spell("Stubborn Knot", "Knotwork", 1, "anchor", "A door, a mouth or a bargain stays shut while you carry the cord.", core=True, range="touch"),
    _spell("Second Skin of String", "Knotwork", 1, "imbue", "Threads knit themselves into a coat that turns blades.", range="self"),
    _spell("Faithful Needle", "Knotwork", 2, "item", "A needle that always points to one thing that you have touched.", casting_time="1 hour", range="touch"),
    _spell("Unpick the Hour", "Knotwork", 5, "dangerous", "The last few moments come loose, and happen otherwise.", range="here", burden=2),
    _spell("Brine Whisper", "Tidecalling", 1, "regular", "Any water carries your voice to any other that it once touched.", core=True, range="there", duration="10 minutes"),
    _spell("Undertow", "Tidecalling", 1, "attack", "Dry ground drags at the legs like a turning tide.", core=True, range="near", duration="3 rounds"),
    _spell("Breath of the Drowned", "Tidecalling", 2, "imbue", "Water is air to whoever you kiss on the brow.", range="touch"),
    _spell("Indoor Squall", "Tidecalling", 3, "focus dangerous", "A storm at sea, without the sea.", effect="2d6", range="near", duration="until you sleep"),
)  # fmt: skip
