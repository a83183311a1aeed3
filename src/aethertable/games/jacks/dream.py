"""The dream, its Mark, its Hostility and its Chaos Scale."""

from typing import Annotated

from aethertable.kit import About, Edit, Move, Record, Turn, editor
from aethertable.refusal import Refusal

BALANCE = 10
MOST_CHAOS = 20

Chaos = Annotated[int, About(most=MOST_CHAOS)]
Description = Annotated[str, About(most=5_000)]
MarkLucidity = Annotated[int, About(label="The Mark's Lucidity", least=-3, most=3)]
MarkMentality = Annotated[int, About(label="The Mark's Mentality", least=-3, most=3)]
MarkEmpathy = Annotated[int, About(label="The Mark's Empathy", least=-3, most=3)]


class Dream(Record, tag="dream"):
    name: Annotated[str, About()] = ""
    description: Description = ""
    mark: Annotated[str, About("Whose dream it is")] = ""
    lucidity: MarkLucidity = 0
    mentality: MarkMentality = 0
    empathy: MarkEmpathy = 0
    chaos: Chaos = BALANCE


class Hostility(Record, tag="hostility"):
    """Apart from the dream, so that it can be hidden. There is at most one."""

    value: Annotated[int, About(label="Level", most=20)] = 0


def within_scale(chaos: int) -> int:
    return min(max(chaos, 0), MOST_CHAOS)


class DescribeDream(Edit):
    """Describe the dream and its Mark. Chaos set here is a correction, and calls no wake check."""

    gm_only = True

    def sentence(self, turn: Turn, record: Record) -> str:
        return f"{turn.seat.name} describes the dream."


DreamMove = editor(DescribeDream, Dream, "dream")


class SetHostility(Move, tag="hostility"):
    """Set the dream's Hostility, in the open or in secret."""

    value: Annotated[int | None, About(label="Hostility", most=20)] = None
    secret: Annotated[bool | None, About("Hide it from the players; as before by default")] = None

    gm_only = True

    def decide(self, turn: Turn) -> None:
        before = next(iter(turn.state.all(Hostility)), Hostility())
        value = before.value if self.value is None else self.value
        secret = bool(before.keeper) if self.secret is None else self.secret
        turn.keep_secret(secret)
        if before.id and secret == bool(before.keeper):
            if value == before.value:
                raise Refusal("no-change", f"Hostility is already {value}.")
            turn.change(before, value=value)
        else:
            if before.id:
                turn.remove(before)
            turn.add(Hostility(value=value, keeper=turn.keeper))
        turn.say(f"The dream's Hostility is {value}.")
