import codecs
import io
import unicodedata

import pytest

import notation
from notation import Verb
from tests.support import one

RUSSIAN = """Игра: простой
Игроки: Пётр, Андрей
Козырь: Тб

1. Пётр ходит 7ч 7т
   // Пара.
   Андрей бьёт 7ч/Вч 7т/7б
"""
TAGS = "Game: podkidnoy\nPlayers: Anna, Boris\nTrump: A♦\n"
SAVED = {
    "byte-order mark": codecs.BOM_UTF8 + RUSSIAN.encode(),
    "UTF-16": RUSSIAN.encode("utf-16"),
    "UTF-16 with no mark": RUSSIAN.encode("utf-16-be"),
    "Windows-1251": RUSSIAN.encode("cp1251"),
    "CRLF": RUSSIAN.replace("\n", "\r\n"),
    "CR": RUSSIAN.replace("\n", "\r"),
    "no final newline": RUSSIAN.rstrip(),
    "tabs": RUSSIAN.replace(" ", "\t"),
    "no-break spaces": RUSSIAN.replace(" ", "\u00a0"),
    "zero-width spaces": RUSSIAN.replace("7", "7\u200b"),
    "decomposed": unicodedata.normalize("NFD", RUSSIAN),
    "typographic quotes": RUSSIAN.replace("Пётр ходит", "«Пётр» ходит").replace(
        "Андрей б", "“Андрей” б"
    ),
    "a bracket after the number": RUSSIAN.replace("1.", "1)"),
    "a colon after the name": RUSSIAN.replace("Пётр ходит", "Пётр: ходит"),
    "full stops": RUSSIAN.replace("т\n", "т.\n").replace("б\n", "б.\n").replace("й\n", "й.\n"),
    "separators at the ends": f"---\n{RUSSIAN}---\n",
    "another case": RUSSIAN.replace("Пётр ходит", "ПЕТР ХОДИТ"),
}


@pytest.mark.parametrize("saved", SAVED)
def test_files_as_people_save_them(saved):
    record = one(SAVED[saved])
    assert record == one(RUSSIAN)
    notices = ["notice"] if saved == "Windows-1251" else []
    assert [found.severity for found in record.diagnostics] == notices


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        pair.split("=")
        for pair in [
            "10h=10♥",
            "th=10♥",
            "T♥=10♥",
            "Тч=A♥",
            "Т♥=A♥",
            "Ач=A♥",
            "Bs=J♠",
            "v♤=J♠",
            "Вп=J♠",
            "Dd=Q♦",
            "дб=Q♦",
            "Кк=K♣",
            "Kс=K♣",
            "kc=K♣",
            "7 ♧=7♣",
            "8♦️=8♦",
            "*ч=*♥",
            "Т*=A*",
            "T*=10*",
            "*=*",
        ]
    ],
)
def test_spellings_of_cards(typed, card):
    assert [str(read) for read in one(f"{TAGS}Anna has {typed}").moves[0].cards] == [card]


@pytest.mark.parametrize(
    ("verb", "typed"),
    [
        (
            Verb.LEADS,
            "attacks,lays,заходит,выкладывает,сносит,кладёт,пошёл,пошла,хожу,снесла,зашла",
        ),
        (Verb.BEATS, "covers,кроет,отбивает,отбивается,отбился,отбилась,бью,побила,покрыл"),
        (Verb.TAKES, "принимает,забирает,поднимает,беру,взяла,принял"),
        (Verb.ADDS, "throws,подбрасывает,вдогонку,подкинула,подкидываю"),
        (Verb.TRANSFERS, "переводит,перевёл,перевела,перевожу"),
        (Verb.SHOWS, "показывает,показала"),
        (Verb.DRAWS, "прикупает,берёт из колоды,взяла из талона,беру из прикупа,добрал"),
        (Verb.HAS, "имеет,держит,имела"),
        (Verb.LACKS, "не имеет,без,не имела"),
    ],
)
def test_spellings_of_verbs(verb, typed):
    for word in typed.split(","):
        assert [move.verb for move in one(f"{TAGS}Anna {word} 7♥").moves] == [verb], word


def codes(text):
    return [(d.line, d.code) for record in notation.read(text) for d in record.diagnostics]


def test_all_syntax_errors_come_in_one_run():
    text = TAGS + "Anna leeds 7♥\nBoris beats 7♥/\nAnna adds 7x; Borris takes\n)"
    assert codes(text) == [
        (4, "syntax"),
        (5, "syntax"),
        (6, "bad-card"),
        (6, "unknown-player"),
        (7, "syntax"),
    ]


def test_a_diagnostic_marks_the_fault():
    shown = one(TAGS + "1. Anna leads 7♥ 5♥").diagnostics[0].show("a.durak")
    assert shown.split("\n")[:3] == [
        "a.durak:4:18: error[bad-card]: there is no 5♥ in a deck of 36",
        "    4 | 1. Anna leads 7♥ 5♥",
        "      |                  ^^",
    ]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "missing-tag"),
        (b"%PDF-1.7\n\xe2\xe3", "not-text"),
        (b"PK\3\4word/document.xml", "not-text"),
        (bytes(range(8)) * 99, "not-text"),
        (RUSSIAN.encode() + b"// \xff", "encoding"),
        (RUSSIAN.encode() + b"// \0\0", "encoding"),
        (f"// café\n{TAGS}".replace("♦", "d").encode("cp1252"), "encoding"),
        (b"Dear diary,\nwe played cards.", "missing-tag"),
    ],
)
def test_files_that_are_not_records(data, code):
    assert [found[1] for found in codes(data)] == [code]


@pytest.mark.parametrize(
    "body",
    ["// padding\n" * 100_000, "x" * 3_000_000, "takes\n" * 20_001, "takes;" * 90_000, "7♥ (" * 33],
    ids=["size", "one long line", "moves", "moves in a line", "depth"],
)
def test_past_a_limit_the_next_record_is_still_read(body):
    first, second = notation.read(f"{TAGS}{body}\n---\n{RUSSIAN}")
    assert first.diagnostics[-1].code == "limit"
    assert second == one(RUSSIAN)


def test_a_tag_after_a_move_starts_a_record():
    records = notation.read(f"{TAGS}7♥\nFool: Anna\n{RUSSIAN}Ничья")
    assert [(r.number, r.fool, r.tie) for r in records] == [(1, "Anna", False), (2, None, True)]


def test_a_tag_among_the_moves_is_named_as_the_cause():
    _, stub = notation.read(f"{TAGS}7♥\nDealer: Boris\ntakes")
    assert "starts a new record" in stub.diagnostics[0].help()


def test_records_are_read_before_the_file_ends():
    stream = io.BytesIO((RUSSIAN * 20_000).encode())
    assert next(notation.read_file(stream)).readable
    assert stream.tell() < 100_000


def test_plain_lines_above_the_tags_introduce_the_game():
    record = one("https://example.org\nGame simple\n" + RUSSIAN)
    assert [remark.text for remark in record.introduction] == ["https://example.org", "Game simple"]
    assert [(found.line, found.severity) for found in record.diagnostics] == [(2, "warning")]


@pytest.mark.parametrize(
    "odd", ["3. Anna leads 7♥", "Anna leads 5♥", "draws 7♥", "Anna leads 7♥/8♥"]
)
def test_a_line_reads_the_same_however_often_it_was_met(odd):
    lines = ["1. Anna leads 7♥ 7♣", "Boris beats 7♥/J♥ *", "done", odd, "Boris takes"]
    plain, stopped = (one(TAGS + f"{end}\n".join(lines) + end) for end in ("", ";"))

    def places(record):
        spots = [*record.moves, *record.diagnostics]
        spots = [spot.place for spot in spots] + [m.place_of(m.cards[-1]) for m in record.moves[:2]]
        return [(spot.line, spot.start, spot.end) for spot in spots]

    assert (plain, places(plain)) == (stopped, places(stopped))
