from fractions import Fraction

import pytest

from aethertable.notes.tables.reader import is_mostly_tables, read_tables


def read_table(text, reading="auto"):
    (table,) = read_tables(text, reading).tables
    return table


D66 = "\n".join(
    f"{tens}{units} Thing {tens}{units}" for tens in range(1, 7) for units in range(1, 7)
)
FROM_A_PDF = """\
3 days north of the ford, the road is unsafe. Each meeting takes 1d4 hours.

1 A pit, dug across the road and
10 feet wide
2 A pedlar with a well-
known face
3 Rain
4 Wolves, who have followed you since
dawn

12 gold will buy a guide."""


@pytest.mark.parametrize(
    ("text", "dice", "results"),
    [
        ("Rain\nFog\nSun", "1d3", {1: "Rain", 3: "Sun"}),
        ("Rain\n\nFog\n\nSun\n", "1d3", {2: "Fog"}),
        ("# Weather\nPick or roll:\nRain\nFog\nSun\n\nIt lasts a day.", "1d3", {1: "Rain"}),
        ("d4 Weather\nRain\nFog\nSun\nHail", "1d4", {1: "Rain", 4: "Hail"}),
        ("1d4 rats\nA cat\nA dog", "1d3", {1: "1d4 rats"}),
        ("3 goblins\n2 wolves\n1 dragon", "1d3", {1: "3 goblins", 3: "1 dragon"}),
        ("2 wolves\nA ghost\n5 rats\nA bear", "1d4", {3: "5 rats"}),
        (
            "Prose.\n\n- 1 goblin\n- 2 wolves,\n  hungry\n* Fog\n\nMore.",
            "1d3",
            {2: "2 wolves, hungry"},
        ),
        ("• Rain\n• Fog", "1d2", {2: "Fog"}),
        ("1. Rain\n1. Fog\n1. Sun", "1d3", {3: "Sun"}),
        ("1. Rain\n2-3 Fog\n4–5: Sun\n6 Hail", "1d6", {1: "Rain", 3: "Fog", 4: "Sun", 6: "Hail"}),
        ("1) Rain\n2) 10 days of fog\nEach lasts a day.", "1d2", {2: "10 days of fog"}),
        ("2-6 Foe\n7 Wary\n8-12 Friend", "2d6", {2: "Foe", 7: "Wary", 12: "Friend"}),
        ("3-10 Low\n11-18 High", "3d6", {10: "Low"}),
        ("-2 Attack\n3-10 Wait\n11+ Help", "2d6", {2: "Attack", 12: "Help"}),
        ("1-10 Plain\n11+ Odd", "1d12", {12: "Odd"}),
        ("-1 Worse\n0 Same\n1 Better", "1d3 − 2", {-1: "Worse", 1: "Better"}),
        ("01–95 Nothing\n96–00 Gold", "1d100", {95: "Nothing", 100: "Gold"}),
        ("01-99 Nothing\n00 Gold", "1d100", {100: "Gold"}),
        ("d100\n00-49 Low\n50-99 High", "1d100", {100: "Low", 99: "High"}),
        (D66, "d66", {11: "Thing 11", 21: "Thing 21", 66: "Thing 66"}),
        ("11-36 Low\n41-66 High", "d66", {36: "Low", 41: "High"}),
        ("## Mood (2d4)\n2-4 Low\n5+ High", "2d4", {8: "High"}),
        ("Roll 1d6+1:\n2-4 Low\n5-7 High", "1d6 + 1", {7: "High"}),
        ("**1.** Rain\n**2.** Fog", "1d2", {1: "Rain"}),
        ("1\nRain\n2\nFog", "1d2", {1: "Rain", 2: "Fog"}),
        ("1\tRain\tcold\n2\tFog\twet", "1d2", {1: "Rain · cold"}),
        (
            FROM_A_PDF,
            "1d4",
            {
                1: "A pit, dug across the road and 10 feet wide",
                2: "A pedlar with a well-known face",
                4: "Wolves, who have followed you since dawn",
            },
        ),
        (
            "Prose | with a bar\n\n| d4 | Who | Mood |\n|--|:-:|--|\n"
            "| 1-3 | [[Mirel\\|She]] | Sour |\n"
            "| **4** | Nobody | |\n^who\n\nMore prose",
            "1d4",
            {1: "[[Mirel|She]] · Mood: Sour", 4: "Nobody"},
        ),
        ("Roll 2d6\tWho\r\n2-7\tA\r\n8-12\tB\r\n\t\r\n", "2d6", {7: "A", 8: "B"}),
        ("| `dice: 1d100` | X |\n|-|-|\n|1-50|A|\n|51-00|B|", "1d100", {100: "B"}),
        ("> | d4 | X | d4 | X |\n> |-|-|-|-|\n> |1|A|3|C|\n> |2|B|4|D|", "1d4", {2: "B", 3: "C"}),
        ("| Roll | X |\n|-|-|\n|1|A|\n|2|B|", "1d2", {2: "B"}),
        ("| d2 Who | Why |\n|-|-|\n|A|Greed|\n|B|Love|", "1d2", {2: "B · Why: Love"}),
        ("| Sky | d6 |\n|-|-|\n|Rain|1-5|\n|Sun|6|", "1d6", {5: "Rain"}),
        ("d6\tX\n1,2\tA\n3, 4, 5\tB\n6\tC", "1d6", {2: "A", 5: "B"}),
        ("d6\n1, 2, 3 Rain\n4/5: Sun\n6 Fog", "1d6", {3: "Rain", 4: "Sun"}),
        ('d4,X\n1-3,"A, and\n""more"""\n4,B', "1d4", {3: 'A, and "more"'}),
        ("Title\t\nd4\tX\n1-3\tA\n4\t1d6", "1d4", {4: "1d6"}),
        ("1\t1d6\n2\t2d6", "1d2", {1: "1d6"}),
        ("d4;X;Y\n1-3;A;a\n4;B;b", "1d4", {4: "B · Y: b"}),
        ("|d2|X|\n|-|-|\n|1|`dice: 2d6` rats<br>or so|\n|2|B|", "1d2", {1: "[[2d6]] rats or so"}),
        ("A\nB\nC\nD\nE\n\nF\nG", "1d7", {7: "G"}),
        ("1. Rain\n2. Sun\n3. Fog\n\n4 of these are rare", "1d3", {3: "Fog"}),
        ("Lose 1d2 rations and roll here.\n\n1. A\n2. B\n3. C", "1d3", {3: "C"}),
        ("d100\n01–50 A\n51–99 B\n00 C\n\n160 TRINKETS", "1d100", {100: "C"}),
        ("d3 Loot\n1 A\n2 B\n47\nChapter 3: Travel\nd3 Loot\n3 C", "1d3", {2: "B", 3: "C"}),
        ("1 - Rain\n2 - 3 wolves\n3 - 4 - Fog", "1d4", {2: "3 wolves", 4: "Fog"}),
        ("1-2 Rain\n3-4 Sun\n5-6Fog", "1d6", {6: "Fog"}),
        ("Roll of cloth worth 2d6 gp\nA key\nA map", "1d3", {2: "A key"}),
        ("d4\tX\n1-2\tA long row that\nWraps\n3-4\tB", "1d4", {1: "A long row that Wraps"}),
        ("d6\n- 1-3 Rain\n- 4-5 Sun\n- 6 Fog", "1d6", {3: "Rain", 4: "Sun", 6: "Fog"}),
        ("- **1-3** Rain\n- **4** Sun", "1d4", {3: "Rain", 4: "Sun"}),
        ("- 1-3 goblins\n- 2-4 wolves", "1d2", {1: "1-3 goblins"}),
        ("(1) Rain\n(2-3) Sun\n[4] Fog", "1d4", {1: "Rain", 3: "Sun", 4: "Fog"}),
        ("2d6\n≤6 Miss\n7-9 Weak\n≥10 Strong", "2d6", {2: "Miss", 12: "Strong"}),
        ("1. Ada 4. Dov\n2. Bo 5. Eli\n3. Cy 6. Fay", "1d6", {1: "Ada", 3: "Cy", 4: "Dov"}),
        ("Names\n1-2 Ada   5-6 Dov\n3. Bo   7-8 Eli\n4. Cy", "1d8", {4: "Cy", 8: "Eli"}),
        ("Roll,Result\n1,Rain\n2,Sun\n3-4,Fog", "1d4", {1: "Rain", 4: "Fog"}),
        ("Roll (d6),Result\n,\n1-5,Rain\n6,Sun", "1d6", {5: "Rain"}),
        ("Result;d4\nRain;1-3\nSun;4", "1d4", {3: "Rain", 4: "Sun"}),
        ("d4, Result\n1-3, Rain\n4, Sun", "1d4", {3: "Rain"}),
        ("d2,Result\n1,2 wolves\n2,3 bandits", "1d2", {1: "2 wolves"}),
        ("A ruby, flawed\n1,000 gp\nA sword", "1d3", {2: "1,000 gp"}),
        ("1. Beast\n   - 1-3 wolf\n   - 4-6 bear\n2. Sun", "1d2", {2: "Sun"}),
        ("1. Beast\n   (1-3) wolf\n   (4-6) bear\n2. Sun", "1d2", {2: "Sun"}),
        ("- Beast\n  - 1-3 wolf\n  - 4-6 bear\n- Sun\n- Fog", "1d3", {3: "Fog"}),
        ("- 1-2 goblins\n- 3-4 wolves\n- A dragon", "1d3", {3: "A dragon"}),
        ("- Rain\n- Sun\n- Fog\n\n[1] From the Almanac\n[2] House rule", "1d3", {3: "Fog"}),
        ("1. Meet 4-5 wolves\n2. Meet 6-7 men\n3. Meet 8-9 rats", "1d3", {2: "Meet 6-7 men"}),
        ("1. Go to room 4. It is dark\n2. Go to room 5. It is lit\n3. Stay", "1d3", {3: "Stay"}),
        ("Ash\nElm\n\nOak\nYew\nFir\nBox\nBay", "1d7", {1: "Ash", 7: "Bay"}),
        ("Ash\nElm\nOak\nYew\n\nFir\n\nBox\nBay", "1d7", {5: "Fir"}),
        ("1d4 wolves\nA bear\nA boar\nA stag\nA hare", "1d5", {1: "1d4 wolves"}),
        ("1d4 Weather\nRain\nFog\nSun\nHail", "1d4", {1: "Rain"}),
        ("1d6\n2d6\n3d6\n4d6", "1d4", {1: "1d6"}),
        (
            "A pedlar with a cart full of broken clocks\nrats in the grain\nA bear\nA boar",
            "1d4",
            {2: "rats in the grain"},
        ),
        (
            "A pedlar who sells the teeth of\nsaints and kings\nA bear\nA boar",
            "1d3",
            {1: "A pedlar who sells the teeth of saints and kings"},
        ),
        ("Dead end\nDead end\n1 exit\n1 exit\n2 exits\n2 exits", "1d6", {3: "1 exit"}),
        ("+1 sword\n+2 shield\n+3 bow", "1d3", {1: "+1 sword"}),
        ("50 people\n100 people\n1,000 people\n2,000 people", "1d4", {4: "2,000 people"}),
        ("1\n1 1/2\n2\n2 1/2", "1d4", {2: "1 1/2"}),
        ("A parrot:\nA monkey:\nA cat\nA pig", "1d4", {1: "A parrot:"}),
        ("Weather\n-------\nRain\nFog", "1d2", {1: "Rain"}),
        ("| | |\n|-|-|\n| d4 | Find |\n| 1-3 | Key |\n| 4 | Map |", "1d4", {3: "Key"}),
        ("| 1 | Key | Iron |\n|-|-|-|\n| 2 | Map | Old |", "1d2", {1: "Key · Iron"}),
        ("| 1 | Key | Iron |\n| 2 | Map | Old |", "1d2", {2: "Map · Old"}),
        ("||||\n|-|-|-|\n|1-2|3-5|6|\n|Foe|Wary|Kind|", "1d6", {2: "Foe", 6: "Kind"}),
        ("|||||\n|-|-|-|-|\n|1|A|3|C|\n|2|B|4|D|", "1d4", {2: "B", 3: "C"}),
        ("|||||\n|-|-|-|-|\n|1|A|2|B|\n|3|C|4|D|", "1d4", {2: "B", 3: "C"}),
        ("| dF | X |\n|-|-|\n|-1|A|\n|0|B|\n|+1|C|", "1dF", {-1: "A", 1: "C"}),
        ("-1 Worse\n0 Same\n+1 Better", "1dF", {1: "Better"}),
        ("4dF\n-4 to -1: Bad\n0: Fair\n+1 to +4: Good", "4dF", {-2: "Bad", 3: "Good"}),
        ("d666\n111-366 Low\n411-666 High", "d6, then d6, then d6", {366: "Low", 411: "High"}),
        ("11-24 Low\n31-44 High", "d4, then d4", {24: "Low", 31: "High"}),
        ("1-1 A\n1-2 B\n2-1 C\n2-2 D", "d2, then d2", {12: "B", 21: "C"}),
        (
            "|d2|d4|X|\n|-|-|-|\n|1|1-3|A|\n||4|B|\n|2|1|C|\n|2|2-4|D|",
            "d2, then d4",
            {14: "B", 23: "D"},
        ),
        ("|d2/d2|1|2|\n|-|-|-|\n|1|A|B|\n|2|C|D|", "d2, then d2", {12: "B", 21: "C"}),
        ("|2d2|Who|Why|\n|-|-|-|\n|1|A|X|\n|2|B|Y|", "d2, then d2", {12: "A · Y"}),
        ("1,Ash\n2,9 Lives\n3,Oak", "1d3", {2: "9 Lives"}),
        ("1.0,Ash\n2.0,Elm", "1d2", {1: "Ash"}),
        ("From,To,Find\n1,3,Key\n4,4,Map", "1d4", {3: "Key", 4: "Map"}),
        ("d4\n1, 3: Odd\n2 or 4: Even", "1d4", {3: "Odd", 4: "Even"}),
        ("|2d6|X|\n|-|-|\n|<=6|A|\n|7|B|\n|>=8|C|", "2d6", {2: "A", 12: "C"}),
        ("1. Rain, 2. Fog, 3. Sun, 4. Hail", "1d4", {2: "Fog"}),
        ("**1. Rain**\n**2. Fog**", "1d2", {2: "**Fog**"}),
        ("1. Rain\n\nIt pours.\n\n2. Fog\n\nIt clings.", "1d2", {2: "Fog It clings."}),
        ("## Common\n1. A\n2. B\n## Rare\n3. C\n4. D", "1d4", {3: "C"}),
        ("1. Rain\n2. Fog\n^Sky-1", "1d2", {2: "Fog"}),
        ("- Rain\n- Fog ^sky", "1d2", {2: "Fog"}),
        ("1,Rain\n2,Sun\n3,Fog", "1d3", {1: "Rain"}),
        ("On a 1-5: Ash\nOn a 6: Elm", "1d6", {5: "Ash", 6: "Elm"}),
        ("`1-5` Ash\n`6` Elm", "1d6", {5: "Ash"}),
        ("W20\n1 bis 15 Ash\n16 bis 20 Elm", "1d20", {15: "Ash"}),
        ("1 a 3 Ash\n4 a 6 Elm", "1d6", {3: "Ash"}),
        ("Ash (1-3)\nElm (4-5)\nOak (6)", "1d6", {3: "Ash", 5: "Elm"}),
        ("Ash: 01-70\nElm: 71-95\nOak: 96-00", "1d100", {70: "Ash", 100: "Oak"}),
        ("| d6 | Tree |\n| 1->3 | Ash |\n| 4->6 | Elm |", "1d6", {3: "Ash"}),
        ("Roll,Result\n'1-3,Ash\n'4,Elm", "1d4", {3: "Ash"}),
        ("1 or 2: Ash\n3 and 4: Elm\n5 & 6: Oak", "1d6", {2: "Ash", 3: "Elm"}),
        ("weight,result\n3,Ash\n2,Elm\n1,Oak", "1d6", {3: "Ash", 5: "Elm", 6: "Oak"}),
        ("Result,Chance\nAsh,70%\nElm,30%", "1d100", {70: "Ash", 71: "Elm"}),
        ("50% Ash\n30% Elm\n20% Oak", "1d100", {50: "Ash", 80: "Elm", 81: "Oak"}),
        ("1. Pilgrims 50%\n2. Bandits 50%", "1d2", {1: "Pilgrims 50%"}),
        ("10% off\n90% off", "1d2", {1: "10% off"}),
        ("Potion (heals 25%)\nElixir (heals 75%)", "1d2", {1: "Potion (heals 25%)"}),
        ("Bandits (level 1-2)\nTrolls (level 3-4)", "1d2", {1: "Bandits (level 1-2)"}),
        ("Wait 1-2 days\nWait 3-4 days", "1d2", {2: "Wait 3-4 days"}),
        ("|Gear|Cost|Weight|\n|-|-|-|\n|Rope|3|10|\n|Lamp|9|2|", "1d2", {}),
        ("- Sky\n  - Rain\n  - Fog\n  - Sun", "1d3", {1: "Rain"}),
        ("Encounter\nTrap\nTreasure\nEmpty", "1d4", {1: "Encounter"}),
        ("In the cell\n[d4] 1-rat, 2-dog, 3-4 nobody", "1d4", {2: "dog", 4: "nobody"}),
        ("Roll d6 + size\n\n|Roll|X|\n|-|-|\n|2-5|A|\n|6-9|B|", "1d6", {5: "A", 6: "B"}),
        ("Trees d4\nAsh\nElm\nOak\nYew", "1d4", {1: "Ash"}),
        ("Wolves (1d4)\nRats (2d6)\nBats (1d8)\nOrcs (1d6)\nOgre", "1d5", {1: "Wolves (1d4)"}),
        ("d4 Trees\nAsh\nElm\nOak\nYew\n\nSource: my blog", "1d4", {4: "Yew"}),
        ("d4\nAsh\n\nElm\nOak\nYew", "1d4", {1: "Ash"}),
        ("1 day\n2 days\n3 days\n1 week\n2 weeks\n1 month", "1d6", {4: "1 week"}),
        ("+1 Strength\n-1 Wisdom\n+2 Charm", "1d3", {2: "-1 Wisdom"}),
        ("---\ntitle: Trees\n---\nAsh\nElm\n\n#tables #forest", "1d2", {1: "Ash"}),
        ("Ash\n\u200b\nElm\n&#x200B;\nOak", "1d3", {2: "Elm"}),
        ("+---+---+\n| 1-3 | Ash |\n+---+---+\n| 4 | Elm |\n+---+---+", "1d4", {3: "Ash"}),
        ("┌─┬─┐\n│ 1-3 │ Ash │\n│ 4 │ Elm │\n└─┴─┘", "1d4", {3: "Ash"}),
        ("<table><tr>\n<td>1-3</td>\n<td>Ash</td></tr><tr><td>4<td>Elm</tr>", "1d4", {3: "Ash"}),
        ("<ol><li>Ash</li><li>Elm</li></ol>", "1d2", {2: "Elm"}),
        ("d20\n1-15 Elm\n>15 Oak", "1d20", {15: "Elm", 16: "Oak"}),
        ("1. Ash 2. Elm\n3. Oak 4. Yew", "1d4", {2: "Elm"}),
        ("1\n2-3\n4\nAsh\nElm\nOak", "1d4", {3: "Elm", 4: "Oak"}),
        ("### 1. Ash\n### 2. Elm\n### 3. Oak", "1d3", {2: "Elm"}),
        ("Roll, then read:\n1,2 Rain\n3,4 Sun", "1d4", {2: "Rain"}),
        ("1 Fog\n2 A knight who\n\nrides north\n3 Sun", "1d3", {2: "A knight who rides north"}),
        (
            "1 Fog\n2 The bridge was burnt last night by\nHarrow's men",
            "1d2",
            {2: "The bridge was burnt last night by Harrow's men"},
        ),
    ],
)
def test_a_table_is_read_as_people_paste_it(text, dice, results):
    table = read_table(text)
    assert (table.fault, table.dice.name.partition(" (")[0]) == ("", dice)
    assert not table.is_in_doubt
    assert {total: table.row_for(total).text for total in results} == results


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("1 Rain\n2 Fog\n4 Sun\n5 Hail", "gap after the row “2 Fog”: 1d5 can give 3."),
        ("d8\n1-3 Rain\n4-6 Fog", "gap after the row “4–6 Fog”: 1d8 can give 7 and 8."),
        ("d100\n01-40 rats\n41-70 cats\n75-00 wolves", "gap after the row “41–70 cats”"),
        ("d20\n1-5 rats\n5-10 cats\n11-20 wolves", "“1–5 rats” and “5–10 cats” overlap"),
        ("d8\n1-3 rats\n4-5 cats that\nhiss\n7-8 bats", "gap after the row “4–5 cats that hiss”"),
        ("1-3 Rain\n3-6 Fog", "“1–3 Rain” and “3–6 Fog” overlap"),
        ("1. Rain\n2. Fog\n2. Sun", "“2 Fog” and “2 Sun” overlap"),
        ("1-3 Rain\n6-4 Fog", "“6–4 Fog” runs backwards"),
        ("d4\tX\n1-2\tA\n03-Apr\tB", "“03-Apr B” starts with no number"),
        ("| d2 | X |\n|-|-|\n|1|A|\n|2||", "row 2 is empty"),
        ("Roll,Result\n1-Feb,Ash\n3-Apr,Elm", "a spreadsheet has turned it into a date"),
        ("Only this", "two rows or more"),
        ("", "two rows or more"),
        ("x\n" * 2_001, "at most 2,000 rows"),
    ],
)
def test_a_fault_names_its_row(text, saying):
    assert saying in read_table(text).fault
    assert not read_table(text).is_in_doubt


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("d2\n1. Rain\n2. Fog\n3. Sun", "“3 Sun” only with a modifier"),
        ("1. Ogre\n2. Goblins\n3. Wolves\nA dragon", "“A dragon” has no number"),
        ("d6\nRain\nFog\nSun\nHail", "It says 1d6, but"),
        ("|d2|X|\n|-|-|\n|1|A|\n|2|B|\n|Always|C|", "“Always C” has no number"),
        ("Roll a d2 for how many.\n\n1. A\n2. B\n3. C", "its numbers are those of 1d3"),
    ],
)
def test_what_may_be_a_mistake_is_remarked_on(text, saying):
    (remark,) = read_table(text).remarks
    assert saying in remark


def test_each_row_has_its_exact_chance():
    table = read_table("-2 Attack\n3-10 Wait\n11+ Help")
    assert [chance for _, chance in table.chances()] == [Fraction(n, 36) for n in (1, 32, 3)]
    assert [chance for _, chance in table.chances(1)] == [Fraction(n, 36) for n in (0, 30, 6)]


def test_only_a_column_of_dice_makes_a_note_a_table():
    assert is_mostly_tables("Text\n\n| d6 | X |\n|-|-|\n| 1-5 | A |\n| 6 | B |")
    assert not is_mostly_tables("| Level | d8 | Gains |\n|-|-|-|\n| 1 | 8 | A |\n| 2 | 13 | B |")
    assert not is_mostly_tables("|||\n|-|-|\n| 1st | d8 |\n| 2nd | 2d8 |")
    assert not is_mostly_tables("| Level | Hit dice (d8) |\n|-|-|\n| 1 | 1d8 |\n| 2 | 2d8 |")
    assert not is_mostly_tables("| Name | Damage |\n|-|-|\n| Axe | d6 |\n\n1. One\n2. Two")
    assert not is_mostly_tables("| HP 2d6 | AC 12 |\n|-|-|\n| Bite | Claws |")


@pytest.mark.parametrize(
    ("text", "as_lines", "as_prose"),
    [
        ("1 ogre\n2 goblins\n3 wolves\nA dragon\nA pedlar", 5, 3),
        ("Ash\n\nElm\nOak\nYew", 4, 3),
        ("1d4 Wolves\nA bear\nA boar\nA stag\nA hare", 5, 4),
        ("Ash\nElm\nOak\n\nNothing grows.", 4, 3),
        ("Ash\n\nElm\nOak", 3, 2),
        ("TREES\nAsh\nElm", 3, 2),
        ("k4\nAsh\nElm\nOak\nYew", 5, 4),
        ("Sky\tBeast\nRain\tWolf\nFog\tBear", 3, 2),
        ("2 goblins\n3 orcs\n4 rats", 3, 3),
        ("An old woman who asks what you are running from\ngoblins\nA bear\nwolves", 4, 3),
    ],
)
def test_where_two_readings_remain_neither_is_taken_for_granted(text, as_lines, as_prose):
    assert read_table(text).is_in_doubt
    counts = [len(read_table(text, way).rows) for way in ("lines", "prose")]
    assert counts == [as_lines, as_prose]


@pytest.mark.parametrize(
    ("text", "as_lines", "as_prose"),
    [
        ("|Tree|Weight|\n|-|-|\n|Ash|3|\n|Elm|2|", ["1d2"], ["1d5"]),
        ("|Foe|Level|\n|-|-|\n|Rat|1-2|\n|Orc|3-6|", ["1d2"], ["1d6"]),
        ("Child (1-12)\nAdult (13-100)", ["1d2"], ["1d100"]),
        ("Sky\nRain\nFog\n\nBeast\nWolf\nBear\nBoar", ["1d7"], ["1d2", "1d3"]),
        ("- Sky\n  - Rain\n  - Fog\n  - Sun\n- Beast\n  - Wolf\n  - Bear", ["1d2"], ["1d3", "1d2"]),
    ],
)
def test_the_two_readings_can_differ_in_their_dice(text, as_lines, as_prose):
    assert read_table(text).is_in_doubt
    ways = [read_tables(text, way).tables for way in ("lines", "prose")]
    assert [[each.dice.name for each in way] for way in ways] == [as_lines, as_prose]


def test_every_line_that_is_no_row_is_named():
    read = read_tables("# Sky\nFor the moor.\n\n1. Rain\n2. Fog\n\nIt lasts a day.")
    assert read.aside == ("For the moor.", "It lasts a day.")


MANY = """\
- [[#Land]]
- [[#Sea]]
- [[Oracles 2#Rings]]
# Land
Some prose about it.

And some more.
## Beast
| d2 | X |
|-|-|
| 1 | Wolf |
| 2 | Bear |
^land-beast
# Sea
## Beast
d2 Shallows
1. Crab
2. Eel

d2 Deeps
1. Squid
2. Whale
# Rings
| d2 | d6 | Ring |
|-|-|-|
| 1 | 1-2 | Iron |
| | 3-4 | Jade |
| 2 | 5-6 | Gold |
# Moods
Calm
Wild
"""


def test_a_text_holds_many_tables_each_with_a_title_of_its_own():
    read = read_tables(MANY)
    assert {each.title: [row.text for row in each.rows] for each in read.tables} == {
        "Beast": ["Wolf", "Bear"],
        "d2 Shallows": ["Crab", "Eel"],
        "d2 Deeps": ["Squid", "Whale"],
        "d2": ["Iron", "Gold"],
        "d6": ["Iron", "Jade", "Gold"],
        "Moods": ["Calm", "Wild"],
    }
    assert read.called("^Land-Beast") == read.called("land#beast") == [read.tables[0]]


@pytest.mark.parametrize(
    "text",
    [
        "Sky:\nRain\nFog\nBeast:\nWolf\nBear",
        "**Sky**\n- Rain\n- Fog\n\n**Beast**\n- Wolf\n- Bear",
        "Sky\n1 Rain\n2 Fog\nBeast\n1 Wolf\n2 Bear",
        "Sky\n1-3 Rain\n4-6 Fog\n\nBeast\n1. Wolf\n2. Bear",
        "|Of|d2|X|\n|-|-|-|\n|Sky|1|Rain|\n||2|Fog|\n|Beast|1|Wolf|\n||2|Bear|",
        "d2,Sky\n1,Rain\n2,Fog\nd2,Beast\n1,Wolf\n2,Bear",
        "d2\tSky\td2\tBeast\n1\tRain\t1\tWolf\n2\tFog\t2\tBear",
    ],
)
def test_tables_need_no_heading_to_be_told_apart(text):
    found = {each.title: [row.text for row in each.rows] for each in read_tables(text).tables}
    assert found == {"Sky": ["Rain", "Fog"], "Beast": ["Wolf", "Bear"]}


def test_a_title_straight_under_a_row_starts_a_table_that_is_known_without_its_dice():
    read = read_tables("d2 Tree\n1 Ash\n2 Elm\nd2 Beast\n1 Wolf\n2 Bear")
    assert [row.text for row in read.called("Tree")[0].rows] == ["Ash", "Elm"]
    assert [row.text for row in read.called("Beast")[0].rows] == ["Wolf", "Bear"]
