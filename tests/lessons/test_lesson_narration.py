"""What a bare record is told as, read from the text that needs no browser."""

import re
from html import unescape

import pytest

from notation import Verb
from replayer import replay
from replayer.lessons import viewer
from replayer.lessons.lesson import Lesson
from replayer.rules import Position
from tests.support import GAMES, bundled, one, played


def told(record, lang="en"):
    text = viewer(replay(record), lang, id="v").partition("<script")[0]
    return unescape(re.sub("<[^>]*>", "", text))


def position(game, anna, boris, moves):
    return one(
        f"Game: {game}\nPlayers: Anna, Boris\nTrump: ♦\nStart: position\n"
        f"Hand Anna: {anna}\nHand Boris: {boris}\n{moves}"
    )


@pytest.mark.parametrize(
    ("game", "anna", "boris", "moves", "expected"),
    [
        ("simple", "7♣ 6♥", "8♣ 9♥", "7♣/8♣", "A higher card of the same suit"),
        ("simple", "7♣ 6♥", "6♦ 9♥", "7♣/6♦", "No clubs in hand, so a trump"),
        ("simple", "7♣ 6♥", "6♦ 6♣", "7♣/6♦", "No higher clubs in hand"),
        ("simple", "7♣ 6♥", "6♦ 8♣", "7♣/6♦", "with 6♦. A trump beats any card"),
        ("simple", "7♣ 6♥", "6♦ *", "7♣/6♦", "with 6♦. A trump beats any card"),
        ("simple", "7♦ 6♥", "8♦ 9♥", "7♦/8♦", "Only a higher trump"),
        ("simple", "7♣ 6♥", "8♠ 9♥", "7♣ takes", "Boris has nothing that beats 7♣."),
        ("simple", "7♣ 7♠ 6♥", "8♦ 9♥", "7♣ 7♠ takes", "Boris has too few cards"),
        ("simple", "7♣ 6♥", "8♣ 9♥", "7♣ takes", "Boris could have beaten off"),
        ("simple", "7♣ 6♥", "* *", "7♣ takes", "takes 7♣. Whoever takes misses a turn"),
        ("simple", "7♣", "8♣", "7♣", "Anna is out first, and wins. Only Boris"),
        ("podkidnoy", "7♣", "8♣", "7♣/8♣", "it is a tie"),
        ("podkidnoy", "7♣ 7♠ 6♥", "8♣ 9♥", "7♣ takes; adds 7♠; done", "Boris picks up 7♣ 7♠"),
        ("perevodnoy", "7♣ 6♥ 8♥", "7♠ 9♥", "7♣; transfers 7♠", "passes the whole attack on"),
        ("road", "7♣ 6♥", "8♠ 9♥", "lays 7♣; takes", "The pile is gone, so Anna starts"),
    ],
)
def test_a_move_is_told_with_its_rule(game, anna, boris, moves, expected):
    assert expected in told(position(game, anna, boris, moves))


@pytest.mark.parametrize("seed", range(8))
def test_any_game_is_told_in_russian_throughout(seed):
    record = played(seed, seats=2, deck=24, players=("Аня", "Боря"))
    assert re.findall("[A-Za-z{}]+", told(record, "ru")) == []


def test_an_unknown_language_is_refused():
    with pytest.raises(ValueError, match="'en' or 'ru'"):
        told(played(0), "de")


@pytest.mark.parametrize(
    ("game", "anna", "boris", "moves", "expected"),
    [
        ("perevodnoy", "7♣ 6♥ 8♥", "7♠ 8♣", "7♣", "Boris may beat 7♣, transfer or take."),
        ("perevodnoy", "7♣ 6♥", "7♠ 8♣", "7♣", "Boris may beat 7♣ or take."),
        ("perevodnoy", "7♣", "7♠", "7♣", "Boris can only take."),
        ("podkidnoy", "7♣ 7♠", "8♣", "7♣/8♣", "There is no room in this bout for another card."),
        ("podkidnoy", "7♣", "8♣ 9♥", "7♣/8♣", "There is nothing to throw in."),
        ("road", "7♣ 6♥", "8♣ 9♥", "lays 7♣", "Boris can beat 7♣, and so must."),
        ("road", "7♣ 6♥", "* *", "lays 7♣", "Boris must beat 7♣ if possible, or else take."),
        ("simple", "7♣ 7♠ 6♥", "8♣ 8♠", "leads 7♣ 7♠; beats 7♣/8♣", "Boris may beat 7♠ or take."),
    ],
)
def test_what_may_come_next_depends_on_the_position(game, anna, boris, moves, expected):
    lesson = Lesson(replay(position(game, anna, boris, moves)), "en")
    last = next(node for node in reversed(lesson.nodes) if not node.step.implied)
    assert lesson.telling(last).ahead == expected


@pytest.mark.parametrize(
    ("lang", "move", "ahead"),
    [
        ("en", "Yana draws Q♣", "Pyotr can beat 6♦, and so must."),
        ("ru", "Яна добирает Д♣", "Петр может побить 6♦, а значит — бьёт."),
    ],
)
def test_after_a_draw_the_card_to_beat_is_named(lang, move, ahead):
    lesson = Lesson(replay(bundled("road")), lang)
    assert {told.move: told.ahead for told in map(lesson.telling, lesson.nodes)}[move] == ahead


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("en", "Anna leads three aces, among them A♦ and A♣."),
        ("ru", "Anna ходит с трёх тузов, среди них Т♦ и Т♣."),
    ],
)
def test_a_set_that_is_partly_known_is_counted_first(lang, expected):
    record = position("simple", "A♦ A♣ * 6♥", "7♠ 8♠ 9♠", "leads A♦ A♣ A*")
    assert expected in told(record, lang)


def allowed(text, players):
    """Who may do what, by a step's words."""
    for sentence in text.split(". "):
        if found := re.search("(.*) (may|can|must) (.*)", sentence):
            deeds = re.findall("beat|transfer|take|throw in", found[3])
            yield from ((name, deed) for name in players if name in found[1] for deed in deeds)


def legal(step, seat):
    """What a seat can do by the rules, with the true cards. To beat is to beat all."""
    table, deeds = step.state, {Verb.TAKES: "take", Verb.ADDS: "throw in"}
    deeds |= dict.fromkeys((Verb.TRANSFERS, Verb.SHOWS), "transfer")

    def beats_all(at):
        covers = (move for move in at.table.moves(seat, at.hands[seat]) if move.verb is Verb.BEATS)
        ends = (at.laid(move) for move in covers)
        return any(table.rules.pile or not end.table.open or beats_all(end) for end in ends)

    found = {deeds.get(move.verb) for move in table.moves(seat, step.sight.held[seat])}
    return found | {beats_all(Position(table, step.sight.held)) and "beat"}


@pytest.mark.parametrize("seed", range(12))
def test_all_that_a_player_is_said_to_be_able_to_do_is_legal(seed):
    teams = {"game": "perevodnoy", "seats": 4, "rules": ["teams"]}
    record = played(seed, **teams) if seed % 5 == 4 else played(seed, GAMES[seed % 5])
    lesson, said = Lesson(replay(record), "en"), 0
    for node in lesson.nodes[:150]:
        telling = lesson.telling(node)
        for name, deed in allowed(f"{telling.rule} {telling.ahead}", record.players):
            assert deed in legal(node.step, record.players.index(name)), telling
            said += 1
    assert said > 5


def test_house_rules_and_sides_are_told_in_words():
    text = told(played(0, "podkidnoy", 4, 36, ["teams", "no-limit"], ("A1", "B1", "A2", "B2")))
    assert "A1 and A2 play against B1 and B2." in text
    assert "House rules: a bout may hold more than six cards." in text
    assert re.search("so (A1 and A2|B1 and B2) are the fools", text)
    assert "and wins" not in text


def test_a_player_who_goes_out_as_his_side_loses_is_told_of():
    record = one(
        "Game: perevodnoy\nRules: teams\nPlayers: Anna, Boris, Vera, Gleb\nTrump: ♦\n"
        "Start: position\nHand Anna: 7♣\nHand Boris: 8♣ 8♠ 8♥\nHand Vera: 7♠\nHand Gleb: 7♥\n"
        "Talon: 6♦\nGleb leads 7♥\nAnna transfers 7♣\nBoris beats 7♥/8♥ 7♣/8♣\n"
        "Vera adds 7♠\nBoris beats 7♠/8♠\n"
    )
    assert all(f"{name} is out." in told(record) for name in ("Anna", "Boris", "Vera"))


def test_a_question_may_come_before_giving_up_out_of_turn():
    record = position("podkidnoy", "7♣ 6♥", "8♣ 9♥", "//? Is there any hope?\nBoris resigns")
    assert re.search("Is there any hope.*Boris gives up", told(record), re.DOTALL)


def test_epaulettes_are_told():
    record = position("podkidnoy", "6♠ 6♥", "7♣ 8♣", "leads 6♠ 6♥; takes\nFool: Boris с погонами")
    assert "The fool is given epaulettes." in told(record)
    assert "Дураку повесили погоны." in told(record, "ru")


def test_a_cover_is_told_on_the_card_where_it_ends_up():
    moves = "leads 7♥ 7♣; beats 8♦\nbeats J♥ (beats J♣)"
    text = told(position("podkidnoy", "7♥ 7♣ 6♠", "8♦ J♥ J♣", moves))
    assert "Boris beats 7♣ with 8♦" in text and "Boris beats 7♥ with 8♦" not in text
    assert "Boris beats 7♣ with J♣, and so 7♥ with 8♦" in text
