"""The commands of a built-in game, which have the game's key as their first word.

Discord has one set of commands for every table, so they are made from the file that ships. A table
may play by another file, and so each command looks at the table's own rules when it is used.
"""

import dataclasses
from collections.abc import Iterator
from functools import partial

from aethertable.discord.caller import Caller
from aethertable.discord.commands import command
from aethertable.discord.commands.autocomplete import Suggestions
from aethertable.discord.commands.command import Command, Given, Parameter, Reply
from aethertable.discord.render.messages import remark
from aethertable.engine.game import Game
from aethertable.engine.model.options import Option, help_of, option_or_none, options_of
from aethertable.engine.rules.moves import Move
from aethertable.engine.rules.queries import Query
from aethertable.refusal import Refusal
from aethertable.text.phrases import listed
from aethertable.value import tag_of


def commands_of(game: Game) -> Iterator[Command]:
    yield from (_for_move(game, move) for move in game.own_moves if move.takes_a_turn)
    yield from (_for_query(game, query) for query in game.queries)


def _as_played(caller: Caller, shipped: Game) -> Game:
    """The game by the rules of the channel's table, if that table plays it."""
    own = caller.seen_table().game if caller.channel else shipped
    return own if own.key == shipped.key else shipped


def _for_move(shipped: Game, move: type[Move]) -> Command:
    name = tag_of(move)
    parameters = [
        _for_any_rules(shipped, name, each)
        for each in command.parameters_of(move, rolls=True)
        if each.name != "call" or shipped.gm_title
    ]
    return Command((shipped.key, name), help_of(move), partial(_make, shipped, name), parameters)


def _for_any_rules(shipped: Game, move: str, parameter: Parameter) -> Parameter:
    """Discord would hold a player to the shipped choices and bounds, so it is told neither."""

    def choices(caller: Caller, _: Given) -> Suggestions:
        option = option_or_none(_as_played(caller, shipped).move(move), parameter.name)
        return [(each, option.label_of(each)) for each in option.choices] if option else []

    suggest = choices if parameter.choices else parameter.suggest
    return dataclasses.replace(parameter, choices={}, bounds=None, suggest=suggest)


def _make(shipped: Game, name: str, caller: Caller, given: Given) -> Reply:
    """Make the move. Its form opens instead if the table's rules give it other options."""
    game, usual = caller.seen_table().game, options_of(shipped.move(name))
    if game.key != shipped.key:
        raise Refusal("invalid", f"This table plays {game.title}, not {shipped.title}.")
    if name not in game.moves:
        title = shipped.form(name).title
        raise Refusal("invalid", f"This table's rules have no move {title}; /move lists its moves.")
    own = {each: option_or_none(game.move(name), each) for each in given if each in usual}
    typed = {each: given[each] for each in given if each not in usual}
    typed |= {option.name: given[each] for each, option in own.items() if option}
    gone = [usual[each].label for each, option in own.items() if option is None]
    needed = (each.name for each in options_of(game.move(name)).values() if each.required)
    needs_form = bool(gone) or any(each not in typed for each in needed)
    replies = command.make_move(caller, name, typed | {"odds": True} if needs_form else typed)
    lack = f"At this table, {game.form(name).title} has no option {listed(gone, 'or')}."
    return [*replies, remark(lack)] if gone else replies


def _for_query(shipped: Game, query: type[Query]) -> Command:
    def run(caller: Caller, given: Given) -> Reply:
        game = _as_played(caller, shipped)
        return command.study_of(game, game.query(tag_of(query)), given)

    options = options_of(query) | options_of(shipped.settings)
    parameters = [_sweep_parameter(each) for each in options.values()]
    return Command((shipped.key, "odds", tag_of(query)), help_of(query), run, parameters)


def _sweep_parameter(option: Option) -> Parameter:
    if option.kind == "number":
        return Parameter(option.name, f"{option.label}: a number, a range such as 1..3, or all")
    words = ", ".join(option.choices or ("yes", "no"))
    return Parameter(option.name, f"{option.label}: {words}; several of those, or all")
