"""Finding the things that a game file gives names to."""

from collections.abc import Iterator

from aethertable.rulesets.editing.mentions import Family, Mentions, Thing
from aethertable.rulesets.editing.nodes import Node, short_key
from aethertable.rulesets.model import ANSWER, LINE, ME

CHARACTER, TABLE = "a character", "the table"
"""These stand for sheets where the key of a kind of card could be. No key has a space."""
MOVES, QUESTIONS, CARDS, TEMPLATES = ("move",), ("question",), ("kind of card",), ("template",)
NUMBERS, RULES, READY = ("number",), ("entry of the reference",), ("ready-made character",)
BANDS = ("set of bands",)
BUILT_IN = ("thing that is built in",)
SETTINGS = {
    "field": ("folded",),
    "section": ("like", "about", "start", "was"),
    "number": ("about", "rule", "when", "after", "filled"),
}
"""The keys that stand among some things, and so cannot be their names."""
_NAMED_PARTS = {
    "moves": MOVES,
    "random": MOVES,
    "questions": QUESTIONS,
    "triggers": ("trigger",),
    "cards": CARDS,
    "templates": TEMPLATES,
    "ready": READY,
    "reference": RULES,
    "numbers": ("group of numbers",),
    "bands": BANDS,
}
_LONGEST_LIKENESS = 6


def fields_of(sheet: str) -> Family:
    return ("field", sheet)


def sections_of(sheet: str) -> Family:
    return ("section", sheet)


def locals_of(move: str) -> Family:
    return ("option or roll", move)


def words_of(choice: Thing) -> Family:
    return ("choice", *choice.family, choice.key)


def sections(top: Node) -> Iterator[tuple[str, Node]]:
    """Each section, with its sheet. A template's sections are on the character's."""
    sheets = [(CHARACTER, top["character"]), (TABLE, top["table"]), *top["cards"].tables()]
    sheets += [(CHARACTER, each) for _, each in top["templates"].tables()]
    for sheet, node in sheets:
        yield from ((sheet, each) for _, each in node.tables() if each.path[-1] != "start")


def written_out(top: Node) -> dict[str, Node]:
    """Each move, laid over the moves that it is `like`."""
    moves = {}
    for key, move in top["moves"].tables():
        chain = [move]
        while len(chain) < _LONGEST_LIKENESS and chain[-1]["like"].text:
            chain.append(top["moves"][short_key(chain[-1]["like"].text)])
        moves[key] = Node(*(layer for each in chain for layer in each.layers))
    return moves


def template_word(top: Node) -> str:
    return short_key(top["creation"]["template"].text or "Template")


def define_all(top: Node, moves: dict[str, Node], mentions: Mentions) -> None:
    mentions.defined |= {Thing(BUILT_IN, key): Node() for key in (ME, ANSWER, LINE)}
    for part, family in _NAMED_PARTS.items():
        for node in top[part].children.values():
            mentions.define(family, node)
    if top["creation"]["template"].text:
        mentions.define_word(fields_of(CHARACTER), top["creation"]["template"])
    elif top["templates"].children:
        mentions.defined[Thing(fields_of(CHARACTER), template_word(top))] = Node()
    for sheet, section in sections(top):
        mentions.define(sections_of(sheet), section)
        for _, field in section.tables():
            _define_words(mentions.define(fields_of(sheet), field, [NUMBERS]), field, mentions)
    for _, group in top["numbers"].tables():
        for number in group.children.values():
            if number.path[-1] not in SETTINGS["number"]:
                mentions.define(NUMBERS, number, [fields_of(CHARACTER), fields_of(TABLE)])
    for key, move in moves.items():
        for node in (*move["options"].children.values(), *move["dice"].children.values()):
            _define_words(mentions.define(locals_of(key), node), node, mentions)


def _define_words(choice: Thing, node: Node, mentions: Mentions) -> None:
    for word in node["choices"].children.values():
        mentions.define(words_of(choice), word)
    for word in node["choices"].items:
        if word.text:
            mentions.define_word(words_of(choice), word)
