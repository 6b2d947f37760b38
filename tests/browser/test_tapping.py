from dataclasses import replace
from random import Random

import pytest

import notation
import replayer
from tests.browser.calling import complaint, offers, result, setup
from tests.support import GAMES, NAMES, bundled, one, onlookers, played

HEAD = "Game: {}\nPlayers: Anna, Boris, Vera\nTrump: 6♦\n"


def begin(game, players=("Anna", "Boris"), lang="en", **house):
    return result(
        "begin", lang, setup=setup(game, players, **house), rank=12, suit=2, first=0, date=""
    )


def labels(text):
    return {offer["label"] for offer in seen(result("tap", text=text))}


def seen(view):
    return [offer for offer in offers(view) if "*" not in offer["cards"]]


@pytest.mark.parametrize("seats", [2, 4])
@pytest.mark.parametrize("game", GAMES)
def test_any_run_of_taps_leads_to_a_valid_finished_record(game, seats):
    rng, lang = Random(seats), "ru" if seats == 4 else "en"
    view = result("tap", lang, text=begin(game, NAMES[:seats], lang, deck=24))
    while view["turns"]:
        before = view["text"]
        choices = [offer for offer in seen(view) if offer["cards"]] or seen(view)
        move = rng.choice(choices if rng.random() < 0.8 else seen(view))["key"]
        view = result("tap", lang, text=before, move=move)
        assert view["text"].startswith(before)
    record = one(view["text"])
    verdict = replayer.check(record)
    assert (verdict.finished, verdict.diagnostics) == (True, ())
    assert (record.fool, record.tie) == (verdict.fool, verdict.fool is None)
    assert notation.write(record) == view["text"]


@pytest.mark.parametrize("seed", range(4))
def test_a_single_card_is_offered_exactly_when_the_checker_would_accept_it(seed):
    record = onlookers(played(seed, GAMES[seed % 4], seats=3, deck=24))
    moves = record.moves[: Random(seed).randrange(len(record.moves) - 1)]
    text = notation.write(replace(record, moves=moves, fool=None, tie=False))
    view = result("tap", text=text)
    cards = [notation.Card.parse(card) for row in view["rows"] for card in row]
    lying = [notation.Card.parse(stack[0]) for stack in view["position"]["middle"]]
    # A lead on a bout that is still on the table closes it; the page asks for "done" first.
    verbs = ["adds", "transfers", "shows"] + ["leads"] * (record.game == "road" or not lying)
    tried = ["takes", *(f"{verb} {card}" for verb in verbs for card in cards)]
    tried += [f"beats {under}/{card}" for under in lying for card in cards]
    accepted = {
        f"{name} {move}"
        for name in record.players
        for move in tried
        if replayer.check(one(f"{text}{name} {move}\n")).valid
    }
    offered = {
        f"{record.players[turn['seat']]} {verb.lower().replace('lays', 'leads')} {rest}".strip()
        for turn in view["turns"]
        for offer in turn["offers"]
        for verb, _, rest in [offer["label"].partition(" ")]
        if (len(offer["cards"]) == 1 and "*" not in rest) or verb == "Takes"
    }
    assert offered == accepted


def test_a_forced_take_rules_out_the_covers_that_the_hand_cannot_hold():
    text = HEAD.format("road") + "Anna lays 10♥\nBoris takes\nVera lays 7♥\n"
    text += "Anna beats 8♥, lays 6♥\n"
    assert labels(text) == {"Beats 6♥/9♥", "Beats 6♥/10♥"}


def test_what_the_tags_say_of_a_hand_narrows_the_offer():
    text = HEAD.format("simple") + "Hand Anna: 7♥ 7♣ 8♠ 9♠ A*\n"
    aces = {f"Leads A{suit}" for suit in "♠♥♦♣"}
    assert labels(text) == {"Leads 7♥", "Leads 7♣", "Leads 7♥ 7♣", "Leads 8♠", "Leads 9♠"} | aces


def test_a_half_remembered_card_stays_so_on_the_table():
    view = result("tap", text=HEAD.format("simple") + "Anna leads A*\n")
    assert view["position"]["middle"] == [["A*"]]
    assert {"Beats A*/7♦", "Beats A*/*", "Takes"} <= {offer["label"] for offer in offers(view)}


def test_the_defender_is_asked_first_and_the_others_may_throw_in():
    view = result("tap", text=HEAD.format("podkidnoy") + "Anna leads 7♥\n")
    assert [turn["seat"] for turn in view["turns"]] == [1, 2, 0]


def test_a_taken_bout_is_closed_with_a_pass_and_not_with_the_word_for_a_beaten_one():
    text = begin("podkidnoy", ("Анна", "Борис"), "ru")
    for move in ("0 leads 7h", "1 takes", "0 done", "0 leads 8h", "1 beats 8h 9h", "0 done"):
        text = result("tap", text=text, move=move)["text"]
    assert text.endswith(
        "1. Анна ходит 7♥\n   Борис берёт\n   Анна пас\n"
        "2. Анна ходит 8♥\n   Борис бьёт 8♥/9♥\n   бито\n"
    )


def test_a_typed_record_goes_on_in_its_own_language_and_numbering():
    text, _ = notation.write(bundled("road"), "ru").split("\n...")
    move = offers(result("tap", text=text))[0]["key"]
    tapped = result("tap", text=text, move=move)["text"]
    assert tapped.splitlines()[-1].startswith("9. Игорь бьёт")
    assert replayer.check(one(tapped)).diagnostics == ()


@pytest.mark.parametrize("name", ["<b>Ann</b>", "7h", "takes", "Ann, Lee", "none", 'A "B"', "я"])
def test_an_odd_name_survives_a_tap(name):
    text = result("tap", text=begin("simple", (name, "Boris")), move="0 leads 7h")["text"]
    assert one(text).moves[0].player == name
    assert replayer.check(one(text)).valid


@pytest.mark.parametrize(
    ("players", "why"), [(("Anna", " "), "needs a name"), (("Anna", "anna"), "cannot start")]
)
def test_bad_names_are_refused(players, why):
    assert why in complaint(
        "begin", setup=setup("simple", players), rank=None, suit=0, first=0, date=""
    )


def test_a_move_that_would_break_a_variation_is_not_written():
    text = HEAD.format("simple") + "Anna leads 7♥\n(Anna leads A♥)\n"
    assert "line 5 would be wrong" in complaint("tap", text=text, move="1 beats 7h Ah")


def test_a_faulty_text_or_an_impossible_move_is_refused():
    assert "line 4" in complaint("tap", text=HEAD.format("simple") + "Anna leads 7♥ 8♥\n")
    assert "not possible" in complaint("tap", text=HEAD.format("simple"), move="0 leads 6d")


def test_a_grey_card_says_where_it_went_and_that_move_is_mended_through_a_take():
    moves = "1. Anna leads 7♥\n   Boris takes\n2. Vera leads 8♠\n   Anna takes\n3. Boris leads 7♥\n"
    text = HEAD.format("simple") + "\n" + moves + "   Vera beats 7♥/9♥\n"
    why = result("why", text=text, card="7♥", seat=2)
    assert "turn 3: “Boris leads 7♥”" in why["said"][0]
    assert [card for card in why["instead"] if card != "*"] == ["6h", "8h"]
    mended = result("mend", text=text, card="7♥", instead="8♥")["text"]
    assert mended == text.replace("Boris leads 7♥", "Boris leads 8♥").replace("7♥/", "8♥/")
    assert "not possible" in complaint("mend", text=text, card="7♥", instead="A♥")


@pytest.mark.parametrize("game", GAMES)
def test_anyone_may_lead_first_and_the_dealer_is_kept(game):
    given = {"setup": setup(game, NAMES[:3]), "rank": None, "suit": 0, "date": "2025-03-08"}
    text = result("begin", first=2, dealer=0, **given)
    assert result("tap", text=text)["turns"][0]["seat"] == 2
    assert replayer.check(one(text)).diagnostics == ()
    assert one(text).dealer
