"""A game's credit, its rules reference and its file."""

from aethertable.discord.actions import Button, Look
from aethertable.discord.render.buttons import action_for
from aethertable.discord.render.escapes import bold, paragraphs, plain, small
from aethertable.discord.render.messages import Attachment, Message, in_menus
from aethertable.engine.game import Game
from aethertable.engine.rules.reference import Rule
from aethertable.engine.table.seen import SeenTable
from aethertable.features.reference import all_rules
from aethertable.present.table.views import has_gm_powers
from aethertable.refusal import Refusal
from aethertable.rulesets.language.keys import key_of
from aethertable.rulesets.saving.saved_games import SavedGame
from aethertable.rulesets.starter import file_of
from aethertable.text.phrases import filled

RULE = "rule "
"""What the place of a rule starts with. The rule's key follows."""


def look_at(rule: Rule) -> Look:
    return Look(RULE + rule.key)


def credit(game: Game) -> list[str]:
    return paragraphs(" · ".join(filled(game.credit, game.licence, game.source)), "-# ")


def contents(game: Game) -> Message:
    topics = [Button(each.title, look_at(each)) for each in all_rules(game).values()]
    lines = [f"### {plain(game.title)}", *paragraphs(game.blurb), *credit(game)]
    return Message(lines, in_menus("Read about…", topics, most=4))


def topic(table: SeenTable, key: str) -> Message:
    """Draw a rule beside the message that led to it, which may be a half-filled form."""
    rule = all_rules(table.game).get(key)
    if rule is None:
        raise Refusal("not-found", "The table's rules have no such topic any more; try /rules.")
    lines = [f"### {plain(rule.title)}"]
    for origin, statement in rule.statements:
        lines += paragraphs(f"{statement} ({origin})")
    if rule.table:
        # Discord draws no tables, and a phone would wrap the lines of a code block.
        head, *rows = rule.table
        lines.append(small(" · ".join(head)))
        lines += [
            f"- {bold(first)} {plain(' · '.join(rest))}" for first, *rest in filter(None, rows)
        ]
    may_change = not table.is_watcher and has_gm_powers(table.game, table.seat)
    offers = [Button(each.label, action_for(table, each)) for each in rule.offers if may_change]
    return Message(lines, in_menus("From your book…", offers), aside=True)


def _attached(title: str, text: str) -> Attachment:
    return Attachment(f"{key_of(title) or 'game'}.toml", text.encode())


def saved_game(saved: SavedGame) -> Message:
    lines = [f"This is {bold(saved.title)}. Give it to /change-rules, or to /table open-file."]
    for heading, sentences in saved.account:
        lines += [f"### {heading}", *(line for each in sentences for line in paragraphs(each))]
    return Message(lines, file=_attached(saved.title, saved.game_file))


def game_file(game: Game) -> Message:
    what = "This is the file of" if game.base else "This is a start for a game file, for"
    lines = [f"{what} {bold(game.title)}. Edit it, and give it to /change-rules.", *credit(game)]
    return Message(lines, file=_attached(game.title, file_of(game)))
