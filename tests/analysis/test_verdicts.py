import json
import re
from dataclasses import replace
from random import Random

import pytest

import notation
import replayer
from notation.record import paragraphs
from replayer import Game, analyse, bots
from replayer.play.game import play_out
from replayer.results.filled import picked
from replayer.results.forms import short_form
from replayer.rules.games import house_rules_of
from tests.analysis.plain import position
from tests.support import GAMES, bundled, one

CHAIN = {"Anna": "9s Qd 8c Ac", "Boris": "8s As Jd 9c"}


def ending(moves="", game="podkidnoy", trump="s", tags="", **hands):
    hands = hands or CHAIN
    dealt = "".join(f"Hand {name}: {cards}\n" for name, cards in hands.items())
    return one(
        f"Game: {game}\nPlayers: {', '.join(hands)}\nFirst: Anna\nTrump: {trump}\n"
        f"Start: position\n{tags}{dealt}{moves}"
    )


def positions(record):
    return analyse(record, seconds=60, playouts=0, effort=0).to_json()["positions"]


def annotate(record):
    return analyse(record, seconds=60, playouts=0, effort=0).annotated()


def test_nikita_could_have_won():
    record = bundled("simple")
    (mistake,) = [found for found in positions(record) if found["mistake"]]
    assert (mistake["player"], mistake["played"]) == ("Никита", "leads 6s 6h 6d")
    wins = {move for move, found in mistake["options"].items() if found == "win"}
    assert wins == {"leads 10c", "leads Jc"}
    assert list(mistake["options"].values()).count("loss") == 10
    last_question = [move for move in record.moves if any(r.asks for r in move.before)][-1]
    assert last_question.place.line == mistake["line"]
    assert {f"leads {line[0].cards[0].code}" for line in last_question.variations} == wins
    for line in last_question.variations:
        moves = record.moves[: record.moves.index(last_question)] + line
        better = replace(record, moves=moves, fool="Степан")
        assert not any(found["mistake"] for found in positions(better))


def test_the_road_lesson_quotes_what_the_playouts_give():
    record = bundled("road")
    estimate = analyse(record, effort=0).estimate
    for lang in ("en", "ru"):
        quoted = re.findall(r"(\d+)%", paragraphs(record.moves[-1].comment, lang)[-1])
        for name, percent in zip(("Алексей", "Яна", "Альбина"), quoted, strict=True):
            assert round(100 * estimate.chance(name)) == int(percent)


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("simple", ["leads 6c", "leads 10h 10d"]),
        ("simple", ["leads Qh", "leads Kd Kc"]),
        ("simple", ["leads 8s 8d", "leads 6h"]),
        ("simple", ["leads 8h", "leads Jd Jc"]),
        ("road", ["beats 10h/Ah", "beats 10h/Ks"]),
    ],
)
def test_the_books_lessons_quote_what_the_review_gives(game, moves):
    record = bundled(game)
    index = [move.code for move in record.moves].index(moves[0])
    (found,) = analyse(record, only={index}).decisions
    for lang in ("en", "ru"):
        quoted = re.findall(r"(\d+)%", " ".join(paragraphs(record.moves[index].comment, lang)))
        assert [round(100 * found.chances[move]) for move in moves] == list(map(int, quoted))


def test_an_estimate_follows_its_seed_and_is_no_verdict():
    def run(seed):
        return analyse(bundled("road"), seconds=120, playouts=30, seed=seed, effort=0)

    analysis = run(1)
    assert analysis.estimate == run(1).estimate
    assert analysis.estimate.fools != run(2).estimate.fools
    assert analysis.estimate.playouts == 30
    assert analysis.positions == ()
    assert analysis.annotated() == analysis.record
    assert "30 play-outs (seed 1)" in analysis.report(width=999)


def test_a_player_who_is_never_the_fool_still_has_a_margin():
    record = ending(game="simple", Anna="6h", Boris="7h 8d", Vera="6c 9d")
    estimate = analyse(record, seconds=60, playouts=100).estimate
    assert estimate.chance("Anna") == 0
    assert estimate.margin("Anna") == pytest.approx(0.037, abs=0.001)


def test_a_record_that_stops_in_an_ending_gives_its_last_position_and_no_estimate():
    found = analyse(ending("Anna leads Qd"), seconds=60).to_json()
    assert found["estimate"] is None
    last = found["positions"][-1]
    assert (last["line"], last["player"], last["played"]) == (None, "Boris", None)
    assert last["options"] == {"beats Qd/8s": "loss", "beats Qd/As": "loss", "takes": "loss"}


def test_several_covers_are_several_choices_and_a_lead_card_by_card_is_one():
    record = ending("1. 6c 6h\nBoris beats 7h 7c\n", Anna="6c 6h Ad", Boris="7h 7c Kd")
    played = [(found["line"], found["played"]) for found in positions(record)]
    assert played == [(8, "leads 6h 6c"), (9, "beats 6h/7h"), (9, "beats 6c/7c"), (None, None)]


def test_a_cover_written_alone_lies_where_a_later_one_pushes_it():
    record = ending("leads 6h 6c\nbeats 7s\nbeats 7h", Anna="6c 6h Ad", Boris="7h 7s Kd")
    assert [found["played"] for found in positions(record)][1:3] == ["beats 6c/7s", "beats 6h/7h"]


def test_a_card_added_out_of_turn_is_weighed_against_waiting():
    record = ending("leads 6h; beats 7h; adds 7c 6c", Anna="6c 6h 7c Ad", Boris="7h 8c 9c Kd")
    assert set(positions(record)[3]["options"]) == {"passes", "adds 6c"}


@pytest.mark.parametrize("hidden", ["8s As Jd *", "8s As Jd 9*", "8s As J* *c"])
def test_with_open_cards_only_what_every_deal_agrees_on_is_given(hidden):
    record = ending(Anna=CHAIN["Anna"], Boris=hidden, tags="Deck: 36\n")
    named = {*record.hands["Anna"], *record.hands["Boris"][:2]}
    deck = [c for c in notation.cards.each(notation.cards.DECKS[36]) if c not in named]
    *known, third, fourth = record.hands["Boris"]
    deals = [(*known, a, b) for a in deck for b in deck if a & third and b & fourth and a != b]
    each = [positions(replace(record, hands=record.hands | {"Boris": hand})) for hand in deals]
    agreed = set.intersection(*(set(found[0]["options"].items()) for found in each))
    assert len(agreed) < 4
    given = positions(record)
    assert {option for found in given for option in found["options"].items()} == agreed
    assert not any(found["complete"] for found in given)


def test_open_cards_that_change_nothing_leave_the_verdict_whole():
    (found,) = positions(ending(game="simple", Anna="As 6h", Boris="*h *h"))
    assert found["options"] == {"leads 6h": "loss", "leads As": "win"}
    assert found["complete"]


def test_a_claim_rules_out_the_deals_that_disagree():
    hands = {"game": "simple", "Anna": "6h 6d", "Boris": "* *"}
    assert "leads 6h" not in positions(ending(**hands))[0]["options"]
    assert positions(ending("Boris lacks *h *s", **hands))[0]["options"]["leads 6h"] == "win"


def test_the_verdicts_on_a_half_remembered_game_hold_for_a_deal_of_it():
    record = bundled("simple")
    vague, exact = positions(record), positions(picked(record, 3).record)
    assert [found["options"] for found in vague] == [found["options"] for found in exact]


def test_when_time_runs_out_nothing_is_guessed():
    analysis = analyse(position(Random(1), "podkidnoy", (14, 14)), seconds=0.2)
    assert analysis.positions == ()
    assert analysis.to_json()["out_of_time"]
    assert "time ran out" in analysis.report()


def test_an_invalid_record_is_refused():
    with pytest.raises(notation.RecordError):
        analyse(ending("Anna leads 6h"))


def test_a_mistake_gets_a_mark_a_question_and_the_better_line():
    (move,) = annotate(ending("Anna leads 9s")).moves
    assert move.mark == "??"
    assert paragraphs(move.before, "ru", asks=True) == ["Anna ходит и выигрывает. Как?"]
    ((better, *rest),) = move.variations
    assert (better.cards[0].code, better.mark) == ("Qd", "!")
    assert replayer.check(replace(ending(), moves=[better, *rest], fool="Boris")).valid
    assert annotate(ending("Anna leads 8c")).moves[0].mark == "?"


def test_the_authors_own_notes_stay():
    text = (
        "//? Well?\nAnna leads 9s?!\n// ru: Смело.\n(Anna leads Qd\n// Or so.\n)\n(Anna leads 8c)"
    )
    (old,), (new,) = ending(text).moves, annotate(ending(text)).moves
    assert (new.mark, new.before) == ("?!", old.before)
    assert paragraphs(new.comment, "en")[0] == "Смело."
    ((better,), other) = new.variations
    assert (better.mark, other) == ("!", old.variations[1])
    assert paragraphs(better.comment, "en") == ["Or so.", "This wins against any defence."]


def test_a_bout_closed_too_soon_is_written_out_to_be_marked():
    moves = annotate(ending("1. Qd/8s\n2. Boris leads Jd")).moves
    (done,) = [move for move in moves if move.verb is notation.Verb.DONE]
    assert done.mark.startswith("?")
    assert done.variations[0][0].verb is notation.Verb.ADDS


def test_a_short_lead_of_several_cards_is_marked_as_one_move():
    record = ending("1. 6s 6d", trump="h", Anna="6s Js 6d", Boris="7s 9s 9d")
    assert "1. Anna leads 6♠ 6♦?\n" in notation.write(annotate(record))


@pytest.mark.parametrize("game", GAMES)
def test_annotated_games_are_valid_and_annotating_again_adds_nothing(game):
    mistakes = 0
    for seed in range(16):
        rng = Random(seed)
        rules = [rule for rule in house_rules_of(game) if seed % 3 == 1 and rule != "teams"]
        sizes = [(3, 3), (1, 2, 3), (3, 2), (1, 1, 2, 2)][seed % 4]
        sizes = sizes if game == "road" else [size + (size > 1) for size in sizes]
        start = position(rng, game, sizes, rules=rules, ranks=4)
        record = play_out(Game(start), [bots.random] * len(sizes), rng).record()
        record = one(notation.write(short_form(record) if seed % 2 else record))
        analysis = analyse(record, seconds=60, playouts=0, effort=60)
        text = notation.write(analysis.annotated())
        assert replayer.check(one(text)).valid, text
        assert one(text) == analysis.annotated()
        again = analyse(one(text), seconds=60, playouts=0, effort=60)
        assert notation.write(again.annotated()) == text
        assert [d.options for d in again.positions] == [d.options for d in analysis.positions]
        assert analysis.report("en") != analysis.report("ru")
        mistakes += sum(decision.mistake for decision in analysis.positions)
    assert mistakes > 2


def test_the_command_names_the_losing_move_and_shows_the_line(durak):
    run = durak("analyse", "simple", "--effort=0")
    assert run.exit_code == 0
    assert re.search(r"Turn 13 \(line \d+\): Nikita leads 6♠ 6♥ 6♦\?\?", run.stdout)
    assert "Nikita leads 10♣; Stepan beats 10♣/A♣" in run.stdout
    assert (
        "Решающая ошибка — ход 13" in durak("analyse", "simple", "--effort=0", "--lang=ru").stdout
    )


def test_the_command_goes_on_past_an_invalid_record(durak):
    text = "---\n".join(notation.write(ending(moves)) for moves in ("leads 6h", ""))
    run = durak("analyse", "--json", "-", input=text)
    bad, good = map(json.loads, run.stdout.splitlines())
    assert (run.exit_code, bad["valid"]) == (1, False)
    assert good["positions"][0]["options"]["leads Qd"] == "win"


def test_annotated_records_keep_their_language_unless_another_is_asked_for(durak):
    text = "---\n".join([notation.write(ending("leads 9s"), "ru")] * 2)
    printed = durak("analyse", "--annotate", "-", input=text).stdout
    assert [record.lang for record in notation.read(printed)] == ["ru", "ru"]
    assert "leads 9♠??" in durak("analyse", "--annotate", "--lang", "en", "-", input=text).stdout


@pytest.mark.parametrize("wrong", ["--seconds=0", "--seconds=nan", "--playouts=-1", "--annotate"])
def test_wrong_usage_is_told(durak, wrong):
    assert durak("analyse", "simple", "--json", wrong).exit_code == 2


def test_ctrl_c_stops_the_command_cleanly(durak, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("replayer.cli.progress.Progress.tell", interrupt)
    run = durak("analyse", "road")
    assert (run.exit_code, run.stdout, run.stderr.strip()) == (130, "", "")


def test_progress_is_told_during_one_long_search():
    told = []
    analyse(position(Random(0), "podkidnoy", (7, 7)), seconds=60, progress=told.append)
    assert [task.say() for task in told].count("Reviewing: choice 1 of 1…") > 1


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_the_report_fits_a_narrow_screen(lang):
    report = analyse(bundled("simple"), seconds=60, effort=60).report(lang, width=40)
    assert max(map(len, report.splitlines())) <= 40
