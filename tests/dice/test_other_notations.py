"""What people bring from other rollers, from books and from talk."""

import pytest

from aethertable import Refusal, Table, odds, roll


@pytest.mark.parametrize(
    ("texts", "faces", "total"),
    [
        (["2d6+3 fire + 1d4 cold", "2d6[fire]+3+1d4[cold]", "2d6 fire+3+1d4 cold"], [3, 4, 2], 12),
        (["2d6 fire + 1d4 cold", "2d6 fire plus 1d4 cold", "(2d6 fire) + [[1d4]]"], [3, 4, 2], 9),
        (["1d10 x 10 hours", "1d10x10", "1d10 X10", "1d10 times 10", "1d10 gold x 10"], [3], 30),
        (["1d6 x 1,000 gp", "1d6×1,000"], [3], 3_000),
        (["4d6 kh3", "4d6 drop lowest", "4d6-L", "4d6 - L", "4d6 k3", "4d6 dl1"], [1, 2, 3, 4], 9),
        (["4d6 keep highest 3", "4d6, drop the lowest", "4d6 (drop lowest)"], [1, 2, 3, 4], 9),
        (["4d6 keep best three", "4d6 keep 3", "4d6 drop 1", "4d6 best 3"], [1, 2, 3, 4], 9),
        (["4d6 take the 3 highest dice", "4d6 drop lowest strength"], [1, 2, 3, 4], 9),
        (["4d6-H", "4d6 drop highest", "4d6 keep the lowest 3"], [1, 2, 3, 4], 6),
        (
            ["d20+3 advantage", "d20+3 adv", "d20+3 with advantage", "d20+3 (adv)", "d20+3 w/adv"],
            [3, 15],
            18,
        ),
        (["d20 adv + 3", "d20adv+3", "d20+3 Stealth adv", "d20+3 adv Stealth"], [3, 15], 18),
        (["d20+3 dis", "d20+3 DISADVANTAGE", "d20dis+3", "d20+3 [disadv]"], [3, 15], 6),
        (["2d6 plus 3", "2d6 Stealth +3", "2d6 minus -3"], [3, 4], 10),
        (["2d6 minus 3", "2d6 plus 1 divided by 1 minus 4"], [3, 4], 4),
        (["2d6 divided by 2", "2d6/2 rounded down", "2d6 fire / 2"], [3, 4], 3),
        (["2 x (1d6+4)", "2 times 1d6+4", "2x 1d6+4", "2x1d6+4"], [1, 2], 11),
        (["2 x 3 + 1d6", "2*3+1d6"], [4], 10),
        (["d66", "D66", "W66", "d66 rumours"], [1, 5], 15),
        (["1d66"], [47], 47),
        (["/roll 2d6", "/r 2d6", "/r2d6", "!roll 2d6", "[[2d6]]", "roll 2d6", "2d6."], [3, 4], 7),
        (["2W6+1", "2w6 + 1", "[[2d6]]+1", "２ｄ６＋１"], [3, 4], 8),
        (["d00", "1d00", "W%"], [100], 100),
        (["[[d20+3 [+]]]", "[[ d20+3 adv ]]"], [3, 15], 18),
        (["1d20+5, 2d6+3", "1d20+5; 2d6+3", "1d20+5 to hit, 2d6+3 damage"], [10, 3, 4], 25),
        (["1d6min3", "1d6 min3", "max(1d6, 3)", "max(3,1d6,2)"], [1], 3),
        (["4d6max5"], [6, 6, 5, 1], 16),
        (["floor(1d6/2)", "min(1d6,2)", "floor(1d6/2+1/4)"], [5], 2),
        (["ceil(1d6/2)", "round(1d6/2)", "abs(2-1d6)", "floor(1d6/2+1/2)"], [5], 3),
        (["round(1d6/3)", "floor(max(1d6/3, 1/2))"], [4], 1),
        (["round(-1d6/2)"], [5], -2),
        (["3d6!!", "3d6!", "3d6 exploding"], [6, 1, 6, 6, 2, 3], 24),
        (["3d6!!kh1"], [6, 1, 6, 6, 2, 3], 15),
        (["3d6!!>=6>=9"], [6, 1, 6, 6, 2, 3], 1),
        (["6d10>=8f1", "6d10>=8 f1", "6d10>7f<2"], [8, 9, 10, 1, 5, 7], 2),
        (["2d10>=8f1"], [1, 1], -2),
        (["(1d4)d6", "[[1d4]]d6", "(1d4) d6", "max(1d4,1)d6"], [2, 5, 6], 11),
        (["(1d4-3)d6"], [1], 0),
        (["2d6 reroll 1s once", "2d6 ro1", "2d6 rerolling below 2 once"], [1, 4, 5], 9),
    ],
    ids=lambda value: value[0] if isinstance(value, list) and isinstance(value[0], str) else "",
)
def test_it_is_read_as_it_was_meant(texts, faces, total):
    for text in texts:
        rolled = roll(text, dice=faces)
        assert rolled.total == total, text
        assert roll(rolled.reading, dice=faces).total == total, rolled.reading


@pytest.mark.parametrize(
    "label",
    [
        *("to hit", "attack on goblin 2", "level 3 spell", "sword, two-handed", "vs goblin"),
        *("keep watch", "high jump", "best friend", "min", "max HP", "rounds", "xp", "X-ray"),
        *("hit/miss", "Bob #2", "attack (sword)", "(Stealth)", "attack!", "D&D"),
        *("times a day", "fire, half on save", "DC 15", "khopesh", "adventure", "distance"),
    ],
)
def test_plain_words_stay_a_label(label):
    rolled = roll(f"2d6 {label}", dice=[3, 4])
    assert (rolled.total, rolled.label, rolled.reading) == (7, label, "2d6")


def test_after_a_hash_anything_goes():
    rolled = roll("2d6 # 4d6 drop lowest + 3, adv", dice=[3, 4])
    assert (rolled.total, rolled.label) == (7, "4d6 drop lowest + 3, adv")


@pytest.mark.parametrize("text", ["2d6+3 fire + 1d4 cold", "2d6+3[fire]+1d4[cold]"])
def test_each_part_keeps_its_label(text):
    assert roll(text, dice=[3, 4, 2]).working == "7 + 3 [fire] + 2 [cold]"


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("2d20 adv", "2d20kh1"),
        ("d66 adv", r"End with \[\+\]"),
        ("1d6 damage ×½", "½"),
        ("1d4d6", r"\(1d4\)d6"),
        ("4d6 drop lowest 6 times", "2x 1d6"),
        ("d20+3 vs 15 attack + 2", "before the target"),
        ("d20 fire => 15", ">="),
        ("6d10!>=8f1", "6d10!10>=8f1"),
        *((f"4d6 {how}", "4d6kh3") for how in ("k 3", "kh 3", "d 1", "best of 3", "top 3 str")),
        *((f"2d20 {how}", "4d6kh3") for how in ("higher", "use higher", "pick best")),
        *((f"2d6 {how}", "a figure") for how in ("plus3", "divide by 2")),
        *((f"3d6 {how}", "3d6!") for how in ("e6", "ie6", "x>5")),
        *((f"3d6 {how}", "write") for how in ("t5", "mi2", "p1")),
        *((f"4d6[{how}]", "take them off") for how in ("k3", "drop 1", "+3 fire", "vs 15", ">=5")),
        ("2d20+3 dis", "2d20kl1"),
        ("d20+1d4 adv", r"2d20kh1.*\[\+\]"),
        ("d20 [+] + 1d4", "end with"),
        ("d20 adv dis", "cancel"),
        ("d20 no advantage", "Leave that out"),
        ("d20 take advantage of him", "#"),
        ("2d6 fire 1d4 cold", r"Put \+ or a comma"),
        ("2d6 and d4", r"Put \+ or a comma"),
        ("1d20 d4", r"Put \+ or a comma"),
        ("4d6+1 drop lowest", "4d6kh3"),
        ("4d6 strength kh3", "4d6kh3"),
        ("2d6 drop 10 feet", "#"),
        ("2d6 reroll 1s", "ro1.*rr1"),
        ("2d6 exploding barrel", "#"),
        ("1d4-1 minimum 1", r"max\(2d6, 3\)"),
        ("1d6/2 round up", "ceil"),
        ("3d6 six times", "2x 1d6"),
        ("3d6 twice", "2x 1d6"),
        ("2d6 times two", "figure"),
        ("2d6 plus three", "A number"),
        ("1d20 AK-47", "#"),
        ("1d20 attack w/ 2 swords", "#"),
        ("1d20 on 12/25", "#"),
        ("2d6+3 fire x 2", "brackets"),
        ("1d20+5 x2", "brackets"),
        ("3#1d20+5", "3x"),
        *((text, "arithmetic") for text in ("1d20 w/ +3", "8d6 halved", "2d6 fire, doubled")),
        *((text, "6d6>=5") for text in ("10d6 count 6s", "5d6 successes on 5+")),
        ("1d100 under 45", "<=45"),
        ("1d20 + 2 x 1d6", r"Write \*"),
        ("3 x (2d6+4) + 1", r"Write \*"),
        ("2d6*1.5", r"\*3/2"),
        ("1d20[+5]", "Square brackets"),
        ("1d20[1d4 bless]", "Square brackets"),
        ("1d20 vs 1d20", "opposed"),
        ("6d6 hits >= 5", "6d6>=5"),
        ("(2d6>=7)*3", "one target"),
        ("Attack: 1d20+5", "after their dice"),
        ("2d6+@Grit", "at a table"),
        ("max(1d6)", "two or more"),
        ("abs(1d6, 2)", "one number"),
        ("3d6!p", "!p"),
        ("3d6 !p", "!p"),
        ("3d6!o", "!o"),
        ("4d6mt", "mt"),
        ("4d6 mt", "mt"),
        ("6d10cs>7", "cs"),
        ("6d10 cs>7", "cs"),
        ("1d20cf<3", "cf"),
        ("6d10>7df1", "df"),
        ("3d6ms>10", "ms"),
        ("8d6sd", "sd"),
        ("5d10x", "Exploding"),
        ("5d10x>8", "Exploding"),
        ("2d6mi2", "min"),
        ("3d6even", "even"),
        ("3dc", "Coins"),
        ("1t[loot]", "tables"),
        ("{4d6, 3d8}kh1", "{…}"),
        ("1d20+?{Bonus}", "{…}"),
        ("/gmroll 1d20", "Secret"),
        ("d66kh1", "write 1d66"),
        ("2d6^2", "Powers"),
        ("101x 1d6", "100"),
        ("0x 1d6", "1 to 100"),
        ("100x 11d6", "1,000"),
        ("(1d1001)d6", "1,000"),
        ("(600d6)d6", "1,000"),
        ("100x 10d100rr<100", "50,000"),
        ("1d6min" + "9" * 20, "at most"),
        ("floor(1" + "/1d9999" * 5 + ")", "at most"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_not_read_is_refused_with_what_to_write(text, saying):
    for attempt in (roll, odds):
        with pytest.raises(Refusal, match=saying):
            attempt(text)


def test_separate_rolls_are_each_shown():
    rolled = roll("1d20+5 vs 15 to hit; 2x 1d6 damage", dice=[9, 3, 4])
    assert [(each.total, each.label, each.success) for each in rolled.results] == [
        (14, "to hit", False),
        (3, "damage", None),
        (4, "damage", None),
    ]
    total, working, rolls = rolled.total, rolled.working, rolled.rolls
    assert (total, working, len(rolls)) == (21, "9 + 5 = 14 to hit: failure; 3 damage; 4 damage", 3)


@pytest.mark.parametrize(
    ("text", "faces", "total", "success"),
    [
        ("1d20+3>=15", [12], 15, True),
        ("d20+3 vs 15", [11], 14, False),
        ("d20+3 vs. AC 10+5", [12], 15, True),
        ("d20+3 adv vs 15", [1, 12], 15, True),
        ("2d6>=7", [3, 4], 7, True),
        ("1d20+1d4>=15", [10, 4], 14, False),
        ("3d6<=10", [3, 4, 4], 11, False),
        ("1d6!>=8", [6, 2], 8, True),
        ("d66>=31", [3, 1], 31, True),
        ("6d6>=5", [1, 2, 3, 4, 5, 6], 2, None),
        ("1d20>=15", [15], 1, None),
        ("5+d20>=15", [12], 17, True),
        ("1d20+1d6>=5", [18, 2], 20, True),
        ("5+2d20kh1>=18", [12, 3], 17, False),
        ("1d100<=50-10", [45], 45, False),
        ("1d6>=5+1d8>=5", [5, 4], 1, None),
        ("(1d6>=5)*10", [5], 10, None),
    ],
)
def test_a_comparison_counts_dice_if_it_can_and_is_otherwise_a_target(text, faces, total, success):
    (result,) = roll(text, dice=faces).results
    assert (result.total, result.success) == (total, success)


def test_a_reading_points_out_what_may_not_have_been_meant():
    assert "nothing was rolled" in roll("100+1").reading
    assert "d66 alone is tens and units" in roll("1d66").reading


def outcomes(entry):
    return [(each["key"], each["total"]) for each in entry["story"] if each["type"] == "outcome"]


@pytest.fixture
def table():
    table = Table("seacat", player="Ana")
    table.join("Ben")
    table.play("create-character", seat="Ana", name="Ilo", level=2, magic_cost=1, aura=3)
    table.play("add-skill", seat="Ana", name="Knot work", bonus=-1)
    table.play("create-character", seat="Ben", name="Pike", aura=1)
    return table


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+@Aura", [3, 4], 10),
        ("2d6+@aura-@Level to hide", [3, 4], 8),
        ("(@Aura)d6kh1", [1, 5, 2], 5),
        ("@Level d6", [1, 5], 6),
        ("1d6+@Magic cost+@magic_cost+@{Magic cost}", [1], 4),
        ("1d6+@Knot work", [1], 0),
        ("3d6 each <= @Aura", [3, 4, 1], 2),
    ],
)
def test_at_a_table_a_name_is_a_number_on_the_rollers_sheet(table, text, faces, total):
    entry = table.play("free-roll", seat="Ana", expression=text, dice=faces)
    assert outcomes(entry) == [("total", total)]


def test_each_seat_rolls_on_its_own_sheet_unless_it_names_another(table):
    def total(**options):
        entry = table.play("free-roll", seat="Ben", expression="1d6+@Aura", dice=[1], **options)
        return outcomes(entry)[0][1]

    assert (total(), total(character="Ilo")) == (2, 4)
    with pytest.raises(Refusal, match="no number called “Arua”; did you mean Aura"):
        table.play("free-roll", seat="Ben", expression="1d6+@Arua")


def test_a_roll_that_waits_for_dice_follows_the_sheet(table):
    table.play("free-roll", seat="Ana", expression="(@Aura)d6", dice=[])
    table.play("damage", seat="Ana", pool="aura", amount=1)
    (question,) = table.view("Ana")["questions"]
    assert (question["count"], len(question["warnings"])) == (2, 1)


def test_a_jack_rolls_an_aether_as_conditions_have_left_it():
    table = Table("jacks")
    table.play("create-character", name="Wren", lucidity=1, mentality=0, empathy=-1)
    before = outcomes(table.play("free-roll", expression="@Lucidity+@Mentality+@Empathy"))
    table.play("add-condition", condition="Pained")
    after = outcomes(table.play("free-roll", expression="@Lucidity+@Mentality+@Empathy"))
    assert (before, after) == ([("total", 0)], [("total", -1)])


def test_a_table_tells_each_roll_its_verdict_and_the_total_with_real_dice_in_steps(table):
    table.play("free-roll", seat="Ana", expression="d20+3 vs 15, (1d4)d6, d66", dice=[12])
    for faces in ([2], [5, 6], [1]):
        table.play("answer", seat="Ana", dice=faces)
    assert outcomes(table.play("answer", seat="Ana", dice=[5])) == [
        *(("part", 15), ("success", None), ("part", 11), ("part", 15), ("total", 41))
    ]
    preview = table.preview("free-roll", seat="Ana", expression="d20+@Aura vs 15")
    assert preview["odds"]["Outcome"]["Success"] * 20 == 9


@pytest.mark.parametrize(("text", "total"), [("1d10", 10), ("d%", 100)])
def test_the_nought_on_a_real_die_is_its_highest_face(text, total):
    assert roll(text, dice=[0]).total == total
