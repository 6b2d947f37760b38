from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import notation
import replayer
from notation.names import quoted
from notation.tokens.decoding import clean
from replayer.results.forms import long_form, short_form
from tests.support import ROOT, exercise, one, played

FILES = [*replayer.games().values(), *sorted((ROOT / "tests" / "records").glob("*.durak"))]
RECORDS = [record for path in FILES for record in notation.read_file(path) if record.readable]
TEXTS = [text for path in FILES for text in path.read_bytes().split(b"\n---\n")]
EVERYTHING = """Title: All there is
Title.ru: Всё сразу
Game: podkidnoy
Players: Anna, "Boris, Jr."  // clockwise
Trump: ♦
Mood: fine

// An introduction.
//
// en: In English.
// ru: По-русски.

//? What first?
1. 7♥/8♥! 7♣/9♣
   // A comment.
   (// Or else:
    Anna leads 6♠?
    (6♣ takes)
    // Weak.
   )
   done

Fool: none
// The end.
"""


def assert_round_trip(record):
    for lang, letters in (("en", False), ("ru", False), ("en", True), ("ru", True)):
        text = notation.write(record, lang, letters=letters)
        assert one(text) == record
        assert notation.write(one(text), letters=letters) == text


def test_the_canonical_layout_keeps_everything():
    moved = EVERYTHING.replace("    // Weak.\n", "").replace("6♠?\n", "6♠?\n    // Weak.\n")
    assert notation.write(one(EVERYTHING)) == moved.replace("takes)\n   )", "takes))")


def test_records_survive_writing():
    for record in (*RECORDS, one(EVERYTHING), *map(played, range(30))):
        assert_round_trip(record)


def test_an_unread_record_is_not_written():
    with pytest.raises(notation.RecordError, match="leeds"):
        notation.write(one(EVERYTHING.replace("leads", "leeds")))


WORDS = [
    "Anna",
    "Боря",
    "As",
    "без",
    "is",
    "out",
    "7",
    "10♥",
    "none",
    "Ничья",
    "Game",
    "Рука",
    ".",
    ",",
    ":",
    "//",
    "#",
    '"',
    "«",
    "»",
    "(",
    ")",
    "'",
    "<b>",
    "-",
    "1.",
    "*",
]
NAMES = st.lists(st.sampled_from([*WORDS, " ", " "]), min_size=1, max_size=4).map("".join)


@settings(max_examples=120)
@given(NAMES | st.text(min_size=1, max_size=6).map(clean))
def test_any_name_that_is_accepted_survives_writing(name):
    table = notation.read(f"Game: road\nTrump: ♦\nPlayers: {quoted(name)}, Zed")[0]
    if table.readable and len(table.players) == 2:
        game = played(1, "simple", deck=24, players=table.players)
        assert_round_trip(replace(game, fool=table.players[0], tie=False))


@pytest.mark.parametrize("seed", range(20))
def test_short_and_long_forms_tell_the_same_game(seed):
    record = played(seed)
    short = one(notation.write(short_form(record)))
    assert any(move.verb is None for move in short.moves)
    assert short_form(short) == short
    if record.game != "simple":
        assert long_form(short).moves == record.moves
    ends = [replayer.replay(form).steps[-1] for form in (record, short, long_form(short))]
    assert len({(str(end.hands), end.table, end.turn) for end in ends}) == 1
    assert all(move.verb for move in long_form(short).moves)


def mangled(data, rng):
    joint = rng.choice((b"", b" ", b"\n"))
    parts = data.split(joint) if joint else [bytes([byte]) for byte in data]
    for _ in range(rng.randint(1, 3)):
        here, there = rng.randrange(len(parts)), rng.randrange(len(parts))
        how = rng.choice(("drop", "double", "swap"))
        if how == "swap":
            parts[here], parts[there] = parts[there], parts[here]
        else:
            parts[here : here + 1] = [] if how == "drop" else [parts[here]] * 2
    return joint.join(parts)


@pytest.mark.parametrize("seed", range(4))
def test_a_mangled_file_gives_a_result_or_a_diagnostic(seed):
    rng = Random(seed)
    for _ in range(100):
        exercise(mangled(rng.choice(TEXTS), rng))
