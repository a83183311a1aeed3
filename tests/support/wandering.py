"""Random play: any move that is open, with options made up from its description."""

from random import Random

from aethertable import Refusal
from aethertable.engine.options import options_of
from aethertable.engine.state import Character
from aethertable.games import GAMES
from aethertable.tools.opening import decide_join, new_table, set_example
from tests.support.playing import view_of

WORDS = (
    "Ash",
    "<b>Birch</b>",
    "=Cedar()",
    "Дуб",
    "🌲",
    "[red]Elm",
    "2 rounds",
    "1d6",
    "focus",
    "imbue",
)
RARE = {"remove-seat", "remove-character", "pause", "x-card", "hand-over", "rename-table"}


def example_table(game, seed=0):
    table = new_table(GAMES[game], "Night", "Ana", {}, Random(seed))
    set_example(table)
    for player in ("Ben", "Cy"):
        table.append(decide_join(table, player))
    return table


def _value(option, state, character, chance):
    about = option.about
    among = list(option.choices or (about.among(state, character) if about.among else ()))
    if about.lookup and (character or not about.lookup.on_sheet):
        among = [each.name for each in about.lookup.among(state, character)]
    if among:
        one = chance.choice(among)
    elif option.kind == "number":
        one = min(about.most, max(about.least, chance.randint(-1, 4)))
    else:
        one = chance.random() < 0.5 if option.kind == "flag" else chance.choice(WORDS)
    return [one] if option.many else one


def made_up(table, seat, chance):
    state = table.state.seen_by(seat)
    view = view_of(table, seat)
    if view["paused"]:
        return {"move": "resume"}
    if view["questions"] and chance.random() < 0.6:
        question = chance.choice(view["questions"])
        answer = {"move": "answer", "question": question["id"], "stand_in": True}
        return answer | {"choice": chance.choice(question["choices"]), "text": chance.choice(WORDS)}
    name = chance.choice(
        [each for each in view["moves"] if each not in RARE or chance.random() < 0.1]
    )
    character = chance.choice(state.all(Character) or [None])
    data = {"move": name}
    for option in options_of(table.game.moves[name]).values():
        if option.name == "character" and character:
            data["character"] = character.name
        elif option.name == "entry" and (option.required or chance.random() < 0.7):
            data["entry"] = max(1, state.seq - chance.randint(0, 12))
        elif option.name == "dice":
            data["dice"] = [] if chance.random() < 0.1 else None
        elif option.required or chance.random() < (0.5 if option.name == "stand_in" else 0.25):
            data[option.name] = _value(option, state, character, chance)
    return data


def wander(table, seed, moves):
    """Make `moves` legal moves, giving each entry with the state from before it."""
    chance, made = Random(seed), 0
    while made < moves:
        before, seat = table.state, chance.choice(table.state.seats)
        try:
            move = table.game.decode(made_up(table, seat, chance))
            entry = table.decide(move, seat)
        except Refusal:
            assert table.state is before
            continue
        table.preview(move, seat)
        table.append(entry)
        made += 1
        yield before, entry
