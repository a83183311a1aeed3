from tests.support.tables import cards, crew, fields


def test_the_ally_and_the_rival_get_cards_that_carry_clocks():
    table = crew()
    assert cards(table) == {}
    table.play("crew", ally="Mr. Mirel, a fence by the canal", rival="The Jackals")
    table.play("add-clock", seat="Ben", on="Jackals", name="Revenge")
    table.play("crew", rival="The Brass Jackals")
    assert list(cards(table)) == ["Mr. Mirel", "The Brass Jackals"]
    assert fields(table, "The Brass Jackals") == {"Revenge": 0}
    assert table.view()["crew"]["ally"] == "Mr. Mirel, a fence by the canal"


def test_a_card_that_was_renamed_keeps_its_name():
    table = crew()
    table.play("crew", ally="A guard on the take")
    table.play("edit-card", card="guard", name="Sergeant Pell")
    table.play("crew", ally="A guard who owes us")
    assert list(cards(table)) == ["Sergeant Pell"]
