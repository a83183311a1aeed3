"""Moves that lead an example table to states which random play seldom reaches."""

OPENINGS = {
    "wands": [
        {"move": "settings", "mode": "campaign"},
        *(
            {"move": "correct", "character": name, "intel": ["Docks", "Vault"], "gear": 2}
            for name in ("Vex", "Bram", "Odile")
        ),
    ],
    "night-post": [{"move": "tick", "clock": "Delivered", "by": 8}],
    "seacat": [
        {"move": "tick", "on": "Pike", "clock": "Hero dice", "by": 2},
        {"move": "add-foe", "name": "Eel", "life": 9, "morale": 7},
        {"move": "write-spell", "name": "Ward", "tags": ["item"]},
        {"move": "add-spell", "character": "Nessa", "name": "Ward", "study": "understood"},
        {"move": "cast", "character": "Nessa", "spell": "Ward"},
        {"move": "add-spell", "character": "Pike", "name": "Rattle", "skill": "Bonesinging"},
        {"move": "hack", "character": "Pike", "spell": "Rattle", "dice": [1, 1]},
        {"move": "answer", "choice": "pass"},
        {"move": "answer", "choice": "roll", "dice": [1]},
    ],
}
