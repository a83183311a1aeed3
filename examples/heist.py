"""A roll and its Consequence, on a table in memory."""

import aethertable
from aethertable.games.wands import CreateCharacter, Roll

table = aethertable.Table("wands", player="Ana", settings={"mode": "campaign"}, seed=1)
table.join("Ben")
table.play(CreateCharacter(name="Vex", sneak=2, steal=2, flee=1), seat="Ana")

print("Best outcome:", aethertable.odds("wands", "roll", pool=3)["outcome"]["success-advantage"])
entry = table.play(Roll(action="sneak", push=True), seat="Ana", dice=[1, 3, 2])
print(entry["story"][-1]["text"])

(question,) = table.view("Ben")["questions"]
print(question["prompt"], question["choices"])
table.play("answer", seat="Ben", choice="stress")
print("Stress:", table.view()["characters"][0]["stress"])

try:
    table.play("lay-low", seat="Ana")
except aethertable.Refusal as refusal:
    print(refusal.code)
