"""The pages under docs/games/, which are written from each game's reference."""

import pytest

from aethertable.games import GAMES
from scripts.rules_pages import pages


def test_the_rules_pages_are_current():
    assert {path: path.read_text("utf-8") for path in pages()} == pages()


@pytest.mark.parametrize(
    ("game", "words", "origin"),
    [
        ("seacat", "its effect dice included", "printed"),
        ("seacat", "Most spells can be ended", "printed"),
        ("seacat", "Any spell but an item is ended at will", "ruling"),
        ("seacat", "an action every turn", "printed"),
        ("seacat", "Each round asks", "ruling"),
        ("seacat", "unless the spell says otherwise", "printed"),
        ("hoist", "often marks the caster out", "printed"),
        ("wands", "oracle", "ruling"),
    ],
)
def test_a_rule_has_the_origin_that_its_book_gives_it(game, words, origin):
    statements = (each for rule in GAMES[game].screens.reference for each in rule.statements)
    assert {said for said, statement in statements if words in statement} == {origin}
