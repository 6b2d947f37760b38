import re
from xml.etree import ElementTree

import pytest

import replayer
from replayer.lessons.diagram import Diagrams
from tests.support import bundled, one, onlookers, played

SVG = "{http://www.w3.org/2000/svg}"
HREF = "{http://www.w3.org/1999/xlink}href"
LONG_NAMES = ("Александра Константиновна", "W" * 30, "<b>Vera&Co", "Gleb", "Dina", "Egor")


def laid(picture):
    """The cards that lie on the table or in a hand, as in JSON but with x for *."""
    uses = ElementTree.fromstring(picture).findall(f"{SVG}g/{SVG}use[@x][@y]")
    return [use.get(HREF).removeprefix("#card-") for use in uses if not use.get("transform")]


def said(picture, part="desc"):
    return ElementTree.fromstring(picture).find(SVG + part).text


def test_the_deal_shows_what_is_certain_and_the_candidates_for_the_rest():
    picture = replayer.diagram(bundled("simple"))
    hands = "6h 7h 8d 7c Ax 7s Jh 7d 9d Qd 10s 10h 10d 6c Ac Qh Kd 8c Kc Ax"
    assert sorted(laid(picture)) == sorted(["Ad", *hands.split()])
    assert said(picture, "title") == "Simple durak: the book's game. The deal"
    assert "Stepan and Kirill: each unknown card is one of" in said(picture)


def test_every_reference_is_one_that_an_older_inkscape_follows():
    uses = list(ElementTree.fromstring(replayer.diagram(bundled("simple"))).iter(SVG + "use"))
    assert uses and all(use.get(HREF) for use in uses)


@pytest.mark.parametrize("banned", ["\uffff", "\ufffe", "\x01"])
def test_a_character_that_xml_bans_does_not_spoil_the_picture(banned):
    record = one(f'Title: A{banned}Z\nGame: simple\nPlayers: "A{banned}Z", Boris\nTrump: A♦')
    assert said(replayer.diagram(record), "title").startswith("A\ufffdZ")


def test_a_turn_is_drawn_after_its_draws_and_before_its_first_card():
    cards = laid(replayer.diagram(bundled("simple"), 2))
    assert len(cards) == 1 + 4 * 5
    assert {"Kh", "Js", "7s"} <= set(cards) and "7h" not in cards


def test_a_view_holds_no_card_of_another_hand():
    picture = replayer.diagram(bundled("road"), player="Yana")
    assert {card for card in laid(picture) if card != "x"} == {"9s", "Qs", "8h", "6d"}
    assert "card-Kd" not in picture


def test_a_view_is_titled_with_the_players_name_in_the_language_of_the_picture():
    assert "Яна" in said(replayer.diagram(bundled("road"), player="yana", lang="ru"), "title")


def test_a_picked_deal_has_no_unknown_card_and_says_that_it_is_one_of_many():
    picture = replayer.diagram(bundled("road"), pick=3)
    assert not any("x" in card for card in laid(picture))
    assert "one of the deals that fit" in said(picture, "title")


@pytest.mark.parametrize("seed", range(8))
def test_a_picture_needs_nothing_outside_itself_and_has_no_suit_as_a_glyph(seed):
    record = played(seed)
    turn = replayer.replay(record).steps[-1].turn // 2 + 1
    picture = replayer.diagram(onlookers(record) if seed % 2 else record, turn, lang="ru")
    tree = ElementTree.fromstring(picture)
    ids = {f"#{element.get('id')}" for element in tree.iter()}
    assert set(re.findall(r'href="([^"]*)"', picture)) <= ids
    assert not re.search("[♠♥♦♣]", "".join(text.text for text in tree.iter(f"{SVG}text")))


def test_figures_share_their_cards():
    game = replayer.replay(bundled("simple"))
    diagrams = Diagrams(game, "ru", "v1")
    figures = "".join(diagrams.figure(step, "Ход") for step in game.steps[::6])
    defined = re.findall(r' id="([^"]*)"', diagrams.symbols())
    assert "<defs" not in figures
    assert set(re.findall(r'href="#([^"]*)"', figures)) <= set(defined)


def test_a_crowded_table_keeps_every_name_and_corner_in_sight(page):
    ranks = [*map(str, range(2, 11)), "J"]
    twenty = " ".join(rank + suit for rank in ranks for suit in "sh")
    hands = zip(LONG_NAMES, (twenty, "* * *", "Ac", "Kc", "Qc", "* * * * * * * * *"), strict=True)
    record = one(
        f"Game: podkidnoy\nDeck: 52\nPlayers: {', '.join(LONG_NAMES)}\nTrump: d\nStart: position\n"
        + "".join(f"Hand {name}: {cards}\n" for name, cards in hands)
    )
    page.set_content(replayer.diagram(record))
    frame = page.locator("svg").bounding_box()
    boxes = [text.bounding_box() for text in page.locator("svg > g > text").all()]
    for box in boxes:
        assert 0 <= box["x"] - frame["x"] <= frame["width"] - box["width"]
        assert 0 <= box["y"] - frame["y"] <= frame["height"] - box["height"]
    assert page.locator("text", has_text="<b>Vera&Co").count() == 1
    uses = page.locator("svg > g > use[x]:not([transform])")
    hidden = uses.evaluate_all(
        """(cards) => cards.filter((card) => {
          const { left, top } = card.getBoundingClientRect();
          return document.elementFromPoint(left + 18, top + 16) !== card;
        }).map((card) => card.href.baseVal)"""
    )
    assert uses.count() == 35 and hidden == []


def test_the_command_prints_or_saves_one_picture(durak, tmp_path):
    picture = replayer.diagram(bundled("road"), 3, player="Yana", lang="ru")
    arguments = ("diagram", "road", "--turn", 3, "--as", "Yana", "--lang", "ru")
    assert durak(*arguments).stdout == picture
    assert durak(*arguments, "-o", tmp_path / "a.svg").exit_code == 0
    assert (tmp_path / "a.svg").read_text(encoding="utf-8") == picture


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("road --turn 99", "there is no turn 99; the record's last is 8"),
        ("road --as Nobody", "Nobody"),
        ("puzzles", "several records"),
        ("road -o game.durak", "is left as it is"),
    ],
)
def test_the_command_refuses_with_a_reason(durak, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    result = durak("diagram", *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("seats", [2, 4, 6, 8])
def test_the_smallest_text_can_be_read_on_a_phone(seats):
    players = ", ".join(f"Player{letter}" for letter in "ABCDEFGH"[:seats])
    picture = replayer.diagram(one(f"Game: podkidnoy\nDeck: 52\nPlayers: {players}\nTrump: A♦"))
    width = int(ElementTree.fromstring(picture).get("width"))
    smallest = min(map(int, re.findall(r'font-size="(\d+)"', picture)))
    assert smallest * 328 / width >= 11
