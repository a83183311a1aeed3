"""How every table works, whichever game it plays."""

from aethertable.engine.game import Game
from aethertable.engine.rules.reference import Rule, rule

_GM = rule(
    "gm",
    "The GM's seat",
    ("ruling", "Whoever opens the table has it, and can hand it over. To take it back they ask the GM, unless the GM is away. It sees every sheet, secret and question."),
    ("ruling", "The GM can set up a roll and call for the player to make it. The player can add what is theirs to add, and can also roll without waiting."),
    ("ruling", "The GM can act for anyone and override a rule of the game. The log shows both."),
)  # fmt: skip
_SHARED = (
    rule("real-dice", "Real dice", ("ruling", "Choose real dice for your seat, and each of your rolls asks for its faces. Nothing happens until they are all in, and the log marks them as typed."), ("ruling", "A roll that waits follows the table. If its terms change, its prompt says so, and faces given for another test are dropped. If it can no longer be made, it is withdrawn.")),
    rule("free-dice", "Free dice", ("ruling", "Roll anything: 2d6+1, d%, 4dF, 4d6kh3 to keep the highest, 3d6! to explode, 2d6ro<3 to reroll once, 6d6>=5 to count, d20 [+] for the better of two."), ("ruling", "d20+3 vs 15 has a target, 2d6+@Name takes a number from your sheet, and 1d20, 2d6 or 3x 1d6 are separate rolls. Words after the dice are a label, and after # nothing is read.")),
    rule(
        "undo",
        "Undo",
        ("ruling", "Undo takes back a move, with the answers and effects that followed from it. Its dice stay in the log, struck out."),
        ("ruling", "A later move stands if it keeps its dice, its outcome and its questions, and the totals are put right. Any other depends on it, and you can rewind those too."),
        ("ruling", "You are shown what will go, and whose. Redo brings it all back. Undo reaches back 200 moves."),
    ),
    rule("corrections", "Corrections", ("ruling", "Any value on a sheet can be set by hand. The log shows it, and it sets nothing off.")),
    rule("away", "When a player is away", ("ruling", "Anyone can stand in to answer their question or play their sheet, or can take the sheet over. The log says who did. Questions pass over a player who has stepped away."), ("ruling", "A player who has lost their seat can ask for it with the invite. Only whoever opened the table can let them in, which signs that seat's other devices out unless they are kept."), ("ruling", "Whoever opened the table can remove a player, and can give them their seat back.")),
    rule("secrets", "Secrets", ("ruling", "A secret note, roll, field or card reaches only its author and the GM, if there is one, until either reveals it."), ("ruling", "What a GM keeps, such as a secret clock, passes with the GM's seat. They can still read their own notes and rolls, but only the new GM can reveal those."), ("ruling", "What is undone or written over stays with its author and the GM, and leaves everyone else's log and exports.")),
    rule("talk", "Talk", ("ruling", "A whisper reaches the players that it names, and the GM if there is one. You can speak as your character, or as a card that you can change and that your hearers see."), ("ruling", "Type /roll 2d6 to roll, /secret 2d6 to roll in secret, /w Name or /w Name, Name to whisper, /as Name to speak as someone, or /note for the journal.")),
    rule("clocks", "Clocks and counters", ("ruling", "A clock fills segment by segment, and a counter holds any number. What they mean is up to the table.")),
    rule("fields", "Fields", ("ruling", "Any character or card takes counters, clocks, texts, lists and saved rolls. Tap a field's name to rename it, change it, move it, make it secret or remove it."), ("ruling", "A counter stays between its least and its most. With only a most, its least is 0. A field that is copied to every character leaves alone any that they have by that name.")),
    rule("saved-rolls", "Saved rolls", ("ruling", "A saved roll is any dice, with @Name for a number on its sheet. Bands say what each total means, and must cover all that can be rolled without overlapping."), ("ruling", "A roll that is secret, or uses a secret number, is made in secret. A modifier is added to the total, once.")),
    rule("cards", "Cards and foes", ("ruling", "A card is a sheet for anything that is not a character. It is secret, shown to some players or shown to all, and its secret fields stay secret when it is shown."), ("ruling", "Whoever sees a card can change it, except a GM's foes, handouts and secret cards, unless the GM shares them. Two edits at once are both kept."), ("ruling", "Its secret part is for whoever wrote it and the GM. [[Name]] links to a card or a character, and [[2d6]] rolls.")),
    rule("random-tables", "Random tables", ("ruling", "A card of the kind table is a list, numbered lines, or cells under a heading such as d6. It is rolled with the dice that it names, or else those that fit its numbers. A card can hold several, each under a heading. If lines can be read in two ways, you choose which."), ("ruling", "[[Another table]] or [[Card#Heading]] in a row rolls that too, ten deep at most, and [[2d6]] rolls in place. A table with a gap, an overlap or a circle cannot be rolled."), ("ruling", "A secret table rolls in secret, unless you choose otherwise. Then only the row is told.")),
    rule("character-files", "A character as a file", ("ruling", "A character can be exported, and imported at another table of the same game. The file holds no secrets, unless whoever exports it asks for theirs.")),
    rule("safety", "Pause and X-card", ("ruling", "Anyone can pause the table, or raise the X-card to drop something from the story. No reason is owed, and who did it is not recorded.")),
)  # fmt: skip


def table_rules(game: Game) -> tuple[Rule, ...]:
    return (_GM, *_SHARED) if game.gm_title else _SHARED


def all_rules(game: Game) -> dict[str, Rule]:
    return {each.key: each for each in (*game.screens.reference, *table_rules(game))}
