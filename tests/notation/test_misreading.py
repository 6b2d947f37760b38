"""What a person would take for play is read, or else is warned of."""

import pytest

import notation
from notation import Verb
from tests.support import one

TAGS = "Игра: подкидной\nИгроки: Саша, Маша, Дима\nКозырь: 9б\n"
GAME = "Game: podkidnoy\nPlayers: Ada, Ben\nTrump: A♦\n1. Ada leads 7♥; Ben beats 9♥\n"


def noticed(record):
    return [(found.line, found.severity) for found in record.diagnostics]


@pytest.mark.parametrize(
    ("listed", "play", "players"),
    [
        ("Степан, Денис и Кирилл", "", ("Степан", "Денис", "Кирилл")),
        ("Anna, Boris, and Vera.", "", ("Anna", "Boris", "Vera")),
        ("Anna and Boris // friends", "", ("Anna", "Boris")),
        ("Anna, Dina and Gleb", "Anna leads 7h at Dina and Gleb adds 7s", ("Anna", "Dina", "Gleb")),
        ("Anna, Tom and Jerry", "Tom and Jerry leads 7h", ("Anna", "Tom and Jerry")),
        ('Anna, "Tom and Jerry"', "", ("Anna", "Tom and Jerry")),
    ],
)
def test_and_parts_the_last_players(listed, play, players):
    record = one(f"Game: podkidnoy\nPlayers: {listed}\nTrump: ♦\n{play}")
    assert (record.players, record.diagnostics) == (players, [])
    assert one(notation.write(record)) == record


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Раздаёт: Саша", "Сдаёт: Саша"),
        ("Колода: 24 Карты", "Колода: 24"),
        ("Начинала: Маша", "Первый ход: Маша"),
        ("Домашние правила: 2 на 2", "Правила: пара на пару"),
        ("У Маши: шестёрка червей и 7ч", "Рука Маша: 6ч 7ч"),
        ("Саша зашёл: 7п, Маша отбилась: 8п", "Саша ходит 7п; Маша бьёт 8п"),
        ("7п\nУ Маши: два туза", "7п\nМаша имеет Т* Т*"),
        ("7п\nДальше не помню…", "7п\n..."),
        ("Саша ходит 7п, и т. д. // устали", "Саша ходит 7п\n... // устали"),
        ("7п\nи т.д.\nне помню", "7п\n..."),
    ],
)
def test_it_is_read(typed, clean):
    record = one(TAGS + typed)
    assert (record, record.diagnostics) == (one(TAGS + clean), [])


@pytest.mark.parametrize(
    ("line", "severity"),
    [
        ("Саша первый: 7п, Маша взяла", "warning"),
        ("Начало было таким: Саша положил семёрку пик и задумался.", "warning"),
        ("#1 7п/10п", "warning"),
        ("7п//6п", "warning"),
        ("Саша добрал Кп, Маша 7б", "warning"),
        ("Команды: Саша и Дима против Маши", "warning"),
        ("Заходящий: Маша", "notice"),
        ("Тут Саша надолго задумался над своей семёркой.", "error"),
    ],
)
def test_it_is_not_passed_over(line, severity):
    assert noticed(one(TAGS + line)) == [(4, severity)]


@pytest.mark.parametrize("line", ["#1 of the evening", "7п // 6п было бы лучше", "Место: у Саши"])
def test_an_ordinary_remark_is_left_in_peace(line):
    assert not one(TAGS + line).diagnostics


@pytest.mark.parametrize("line", ["Раздаёт: по очереди", "У Саши: день рождения", "Проиграл: спор"])
def test_an_everyday_key_with_another_meaning_stays_text(line):
    record = one(TAGS + line)
    assert record.texts == dict([line.split(": ")])
    assert noticed(record) == [(4, "warning")]


@pytest.mark.parametrize("soft", ["\v", "\f", "\x85", "\u2028", "\u2029"])
def test_a_soft_line_break(soft):
    record = one(f"{TAGS}Саша ходит 7п // хороший{soft}заход{soft}Маша берёт")
    assert record == one(f"{TAGS}Саша ходит 7п // хороший заход\nМаша берёт")
    assert one((TAGS + "7п\nМаша берёт").replace("\n", soft)) == one(TAGS + "7п\nМаша берёт")
    assert one(f"{TAGS}Саша ходит{soft}7п") == one(TAGS + "Саша ходит 7п")
    assert noticed(one(f"{TAGS}7п // заход{soft}Маша биёт 7п")) == [(4, "warning")]


@pytest.mark.parametrize(
    "opening", ["\n// Its own.\n", "Event: club\n", "\nThe second evening\nEvent: club\n"]
)
def test_without_a_separator_a_game_keeps_what_stands_above_its_tags(opening):
    assert notation.read((opening + GAME) * 2) == [one(opening + GAME)] * 2


def test_a_closing_comment_stays_with_its_game():
    first, second = notation.read(f"{GAME}\n// So it ended.\n\n{GAME}")
    assert (first.moves[-1].comment[0].text, second.introduction) == ("So it ended.", ())


def test_the_tags_after_a_gap_belong_to_it():
    text = f"{TAGS}1. 7п\n...\nУ Саши: Тб *\nКолода: * 9б\nПервый ход: Маша\n9. 8ч\n{GAME}"
    record, following = notation.read(text)
    _, gap, lead = record.moves
    assert (gap.verb, lead.number, record.hands) == (Verb.GAP, 9, {})
    assert (str(gap.position.hands), gap.position.first) == ("{'Саша': (A♦, *)}", "Маша")
    assert not record.diagnostics
    assert one(notation.write(record)) == record
    assert following == one(GAME)


@pytest.mark.parametrize("encoding", ["cp1251", "cp866", "koi8-r"])
def test_a_guessed_encoding_is_said_first_in_every_record(encoding):
    records = notation.read(f"{TAGS}7п\n---\n{TAGS}7п".encode(encoding))
    assert [record.diagnostics[0].code for record in records] == ["encoding"] * 2
    assert "UTF-8" in records[0].diagnostics[0].help()


def test_an_archive_may_turn_to_windows_1251_late():
    *_, last = notation.read(
        (GAME.replace("♥", "h").replace("♦", "d") * 1500 + TAGS).encode("cp1251")
    )
    assert last.players == ("Саша", "Маша", "Дима")


def test_a_western_letter_read_as_a_russian_one_is_doubted():
    record = one("Game: simple\nPlayers: José, Ben\nTrump: Ad".encode("cp1252"))
    assert noticed(record) == [(1, "notice"), (2, "warning")]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (GAME.replace("Ada", "Big Al (host)"), 'in quotes: "Big Al (host)"'),
        (GAME.replace("Ada", "Drew"), 'in quotes: "Drew"'),
        (GAME + "Fool: ?", "leave this line out"),
        (GAME + "\x1b[32m// green", "colour code"),
        (GAME + "...\nBen leads 6♣", "Hand Ada: * * *; Hand Ben: * * *"),
    ],
)
def test_the_help_names_the_cause(text, says):
    assert says in one(text).diagnostics[0].show("file")


def test_no_verb_of_another_meaning_is_offered():
    assert "подкинула" not in one(TAGS + "7п\nМаша потянулась").diagnostics[0].show("file")


def test_a_question_with_no_move_after_it_is_written_where_it_was_read():
    record = one(GAME.replace("1.", "Fool: Ben\n1.") + "//? And now?")
    assert one(notation.write(record)) == record
