"""Tables that are filled to their limits."""


def table_full_of_spells(server, spells=1_000, heroes=50):
    seat = server.open("seacat")
    words = "The air bends around the caster, and smells of rain. " * 5
    rows = "".join(f'Spell {number},2,"{words}",2d6\n' for number in range(spells))
    seat.play("import-spells", csv=f"Name,Power,Description,Effect\n{rows}")
    for hero in range(heroes):
        seat.play("create-character", name=f"Hero {hero}")
        for number in range(hero, hero + 3):
            seat.play("add-spell", character=f"Hero {hero}", name=f"Spell {number}")
    return seat


def table_full_of_questions(server, characters=60, questions=200):
    seat = server.open("hoist")
    for number in range(characters):
        seat.play("create-character", name=f"Sailor {number}", sway=2)
    for number in range(questions):
        seat.play("roll", character=f"Sailor {number % characters}", action="sway", call=True)
    return seat


def vault_of(count):
    """Make notes of about 2,000 characters that link to each other, in two lists."""
    prose = "The tide is out, and Mirél’s lamp is lit at the end of the quay. " * 30
    notes = [f"# Place {n}\n{prose}[[Place {n // 2}]] and [[2d6]]" for n in range(count)]
    return notes[: count // 2], notes[count // 2 :]
