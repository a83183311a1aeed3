"""The dream, its Mark, its Hostility and its Chaos Scale."""

from typing import Annotated

from aethertable.kit import About, Move, Record, Turn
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
    """Apart from the dream, so that it can be hidden. There is at most one.

    After a secret one, a new dream starts with a blank one that is secret too.
    """

    value: Annotated[int | None, About(label="Level", most=20)] = None

    limit = 1
    hideable = True

    def described(self) -> str:
        level = "is not set" if self.value is None else f"stands at {self.value}"
        return f"the dream's Hostility, which {level}"


def within_scale(chaos: int) -> int:
    return min(max(chaos, 0), MOST_CHAOS)


class SetHostility(Move, tag="hostility"):
    """Set the dream's Hostility, in the open or in secret."""

    value: Annotated[int | None, About(label="Hostility", most=20)] = None
    secret: Annotated[bool | None, About("Hide it from the players; as before by default")] = None

    gm_only = True

    def decide(self, turn: Turn) -> None:
        hostility = next(iter(turn.state.all(Hostility)), Hostility())
        value = (hostility.value or 0) if self.value is None else self.value
        secret = hostility.secret if self.secret is None else self.secret
        turn.audience = turn.audience_for(secret)
        if not hostility.id:
            turn.add(Hostility(value=value, audience=turn.audience))
        elif secret == hostility.secret and value == hostility.value:
            raise Refusal("no-change", f"Hostility is already {value}.")
        else:
            # The value changes while it is hidden, so the players never get a secret one.
            if secret and not hostility.secret:
                turn.show_to(hostility, turn.audience)
            turn.change(hostility, value=value)
            if hostility.secret and not secret:
                turn.show_to(hostility, None)
        turn.say(f"The dream's Hostility is {value}.")
