"""Seeded text for the dice parser: well formed, or thrown together."""

MODIFIERS = [
    *("kh2", "kl", "dl1", "dh1", "ro1", "ro>2", "rr1", "min2", "max2", "!", "!!", "!!>=2", "-L"),
    *(" kh1", " drop lowest", " keep best two"),
]
PIECES = [
    *"0123456789d%F+-*/()[]{}!<>= #−,;.x@f²٣\n",
    *MODIFIERS,
    *("2d6", "d20", "d66", "1d66", "W6", "[+]", "[-]", "[[", "]]", "/r ", "min(", "floor(", "abs("),
    *(" adv", " dis", " fire", " vs ", " plus ", " times ", " x ", "[cold]", " (rounded down)"),
    *(" exploding", " on ", " or ", " once", " rerolling ", ", needing ", " + ", ", ", "1,000"),
]


def pool(chance):
    dice = f"{chance.randint(1, 3)}d{chance.choice('233F')}"
    modifiers = chance.sample(MODIFIERS, chance.choice([0, 1, 1, 2]))
    return "".join([dice, *modifiers, chance.choice(["", "", "", ">=2", ">=2f1"])])


def term(chance, depth=2):
    if not depth:
        return chance.choice([pool(chance), pool(chance), str(chance.randint(0, 4))])
    shape = chance.choice(
        [
            *("{}", "{}", "-{}", "({}+1)/2", "{}*{}", "{}-{}", "{} fire + {} cold", "{}[a]+{}"),
            *("min({}, {})", "max({}, {}, 1)", "abs({})", "({})d2", "floor({}/3+{}/2)"),
            *("ceil({}/2)", "round(({})/4)"),
        ]
    )
    return shape.format(term(chance, depth - 1), term(chance, chance.randrange(depth)))


def well_formed(chance):
    def part():
        ending = chance.choice(["", "", "", " [+]", " [-]", " vs 2", " [+] vs 3", "+0<2"])
        return chance.choice(["", "", "", "2x "]) + term(chance, chance.randint(0, 2)) + ending

    return chance.choice([part(), part(), part(), f"{part()}, {part()}", f"d66+{part()}"])


def thrown_together(chance):
    if chance.random() < 0.02:
        run = "".join(chance.choices(PIECES, k=chance.randint(1, 3)))
        return (chance.choice(["", "2d6", "2d6 a"]) + run * 500)[:500]
    if chance.random() < 0.5:
        return "".join(chance.choices(PIECES, k=chance.randint(1, 10)))
    text = well_formed(chance)
    at = chance.randrange(len(text) + 1)
    return text[:at] + chance.choice(PIECES) + text[at + chance.randint(0, 2) :]
