"""Games told in words."""

import re
from dataclasses import replace
from random import Random

import pytest

import notation
from notation import Card, Verb
from notation.cards import ANY, CARDS
from tests.support import bundled, half_remembered, one, played

TAGS = "Game: perevodnoy\nPlayers: Аня, Боря, Vera\nTrump: 9♦\n"
TOLD = """
Аня ходит семёркой червей                          | Аня leads 7♥
аня зашла с семерки пик под борю боря отбился козырем | Аня leads 7♠ at Боря; Боря beats *♦
Аня ходит под Борю с 7 треф и 7 крестей            | Аня leads 7♣ 7♣ at Боря
Аня пошла с дамы и семёрки                         | Аня leads Q* 7*
Аня ходит девять бубен, Аня ходит валет черви      | Аня leads 9♦; Аня leads J♥
Аня кинула крестового туза и Д пик                 | Аня plays A♣ Q♠
Аня ходит козырной бубновой семёркой               | Аня leads 7♦
Аня подкинула козырной туз и пику                  | Аня adds A♦ *♠
Аня ходит двумя тузами                             | Аня leads A* A*
Аня докинула пару семёрок                          | Аня adds 7* 7*
Аня ходит червовой, пиковой и трефовой семёрками   | Аня leads 7♥ 7♠ 7♣
Аня добрала две девятки: червовую и трефовую       | Аня draws 9♥ 9♣
Аня добрала две девятки червовую и трефовую        | Аня draws 9♥ 9♣
Аня подкинула семёрку червовую и пиковую даму      | Аня adds 7♥ Q♠
Аня подкинула червовую семёрку трефовую семёрку    | Аня adds 7♥ 7♣
Аня ходит семёрками пик и треф                     | Аня leads 7♠ 7♣
Аня ходит шесть пик                                | Аня leads 6♠
Боря бьёт семёрку червей валетом                   | Боря beats 7♥/J*
Боря бьёт валетом семёрку червей                   | Боря beats 7♥/J*
Боря бьёт семёрку пикой                            | Боря beats 7*/*♠
Боря бьёт 7ч валетом той же масти                  | Боря beats 7♥/J♥
Боря бьёт валетом и дамой                          | Боря beats J* Q*
Боря бьёт валетом червей дамой пик                 | Боря beats J♥ Q♠
Боря бьёт две семёрки валетом и козырем            | Боря beats 7*/J* 7*/*♦
Боря кроет 6т девяткой треф, а червовую — королём  | Боря beats 6♣/9♣ *♥/K*
Боря бьёт семёрку треф 9 треф                      | Боря beats 7♣/9♣
Боря побил семёрку пик                             | Боря beats 7♠/*
Боря семёрку пик — тузом                           | Боря beats 7♠/A*
Боря бьёт 8ч и ходит 6т                            | Боря beats 8♥; Боря leads 6♣
Боря забрал обе карты. Бита                        | Боря takes * *; done
Боря принимает карты                               | Боря takes
У Бори три козыря, у Бори есть дама пик            | Боря has *♦ *♦ *♦; Боря has Q♠
У Бори два козыря: дама и туз                      | Боря has Q♦ A♦
У Бори шесть пиковых карт                          | Боря has *♠ *♠ *♠ *♠ *♠ *♠
у Бори нет ни бубен, ни тузов; у Ани пик нет       | Боря lacks *♦ A*; Аня lacks *♠
у Бори нет дамы пик и козырей                      | Боря lacks Q♠ *♦
Боре достаётся дама треф                           | Боря draws Q♣
Аня берёт из колоды туза, а Боря — две карты       | Аня draws A*; Боря draws * *
Аня ходит 7❤️                                      | Аня leads 7♥
Боря бьёт двумя козырями — шестёркой и дамой       | Боря beats 6♦ Q♦
Боря бьёт 7ч и 7п двумя валетами: Вч и Вп          | Боря beats 7♥/J♥ 7♠/J♠
у Бори три козыря и дама, король и туз             | Боря has *♦ *♦ *♦ Q* K* A*
у Бори нет тузов пик и червей; у Ани нет крести    | Боря lacks A♠ A♥; Аня lacks *♣
Vera beats it and takes                            | Vera beats *; Vera takes
Vera led the 7 of hearts and the seven of clubs.   | Vera leads 7♥ 7♣
Vera adds a trump and a nine                       | Vera adds *♦ 9*
Vera adds the trump nine and the six of trumps     | Vera adds 9♦ 6♦
Vera adds a pair of sevens and two more aces       | Vera adds 7* 7* A* A*
Vera beats it with the jack and a spade            | Vera beats J* *♠
Vera beats 7♥ with J♥, and the six with a trump    | Vera beats 7♥/J♥ 6*/*♦
Vera has six spades. Vera has no clubs or aces     | Vera has *♠ *♠ *♠ *♠ *♠ *♠; Vera lacks *♣ A*
Vera picked them up; Vera gave up                  | Vera takes; Vera resigns
"""
REFUSED = """
Аня ходит козырной пиковой семёркой  | bad-card       | the trump suit is ♦
Аня подкинула семёрки                | bad-card       | two sevens
Аня ходит двумя тузами пик           | bad-card       | not those that were counted
У Бори два козыря: дама пик и туз    | bad-card       | not those that were counted
Аня ходит пиковой                    | bad-card       | is not followed by a card
Аня добрала шесть                    | bad-card       | a rank with no suit
Аня ходит симёркой пик               | bad-card       | did you mean “семеркой”
Vera leads the 1 of hearts           | bad-card       | “1 of hearts” is not a card
Vera has the 11 of hearts            | bad-card       | “11 of hearts” is not a card
Боря бьёт A                          | bad-card       | is not a card
У Бори шесть пик                     | ambiguous-card | “the six of spades” or “six spades”
Vera beats the jack                  | ambiguous-card | “beats with a jack” or “beats a jack with …”
Аня ходит валетом той же масти       | syntax         | names no card whose suit
Боря бьёт 7ч валетом и дамой         | syntax         | do not pair up
Боря семёрку взял                    | syntax         | stand before their verb
Десятку Боря побил валетом           | syntax         | stand before their verb
Боря не берёт                        | syntax         | only what was done
Vera has a trump and no spades       | syntax         | how far the denial
Vera has no spades, and a king       | syntax         | how far the denial
у Бори туз пик, нет козырей          | syntax         | how far the denial
у Бори 7п, козырей нет               | syntax         | how far the denial
у Бори нет козырей, туз пик          | syntax         | how far the denial
у Бори нет двух тузов                | syntax         | how far the denial
Аня ходит 7п или 8п                  | syntax         | leaves the move in doubt
Кроет Боря десяткой пик              | syntax         | the name stands after the verb
Боря бьёт. 10п                       | syntax         | may be the covers
Боря бьёт 10. Боря ходит 6ч          | bad-card       | a rank with no suit
Боря бьёт 7 козырем                  | syntax         | do not pair up
Боря семёрку бьёт десяткой           | syntax         | stand before their verb
Боря переводит семёрку семёркой пик  | syntax         | this move beats nothing
Аня ходит двумя семёрками 7ч 7т      | ambiguous-card | the same cards told twice
у Бори два козыря, дама и туз        | ambiguous-card | the same cards told twice
Vera beats two trumps                | ambiguous-card | “beats with two trumps”
Аня ходит 7п, он берёт               | syntax         | does not say who
Боря бьёт не помню                   | syntax         | on a line of its own
Боря потянулся                       | syntax         | is not a word of the notation
Аня ходит 7п под Борья               | unknown-player | did you mean “Боря”
Jack leads 7♥                        | unknown-player | nobody called “Jack”
"""


def table(text):
    return [[cell.strip() for cell in row.split("|")] for row in text.strip().split("\n")]


@pytest.mark.parametrize(("words", "signs"), table(TOLD))
def test_words_mean_what_signs_do(words, signs):
    record = one(TAGS + words)
    assert not record.diagnostics
    assert record.moves == one(TAGS + signs).moves


@pytest.mark.parametrize(("words", "code", "says"), table(REFUSED))
def test_nothing_is_guessed(words, code, says):
    first = one(TAGS + words).diagnostics[0]
    assert (first.is_error, first.code) == (True, code)
    assert says in first.show("file")
    assert "{" not in first.show("file", "ru")


def test_a_sentence_goes_on_after_a_comma_and_its_faults_keep_their_line():
    record = one(TAGS + "Боря бьёт 7ч валетом,\nа семёрку треф — дамой. Боря ходит 5ч")
    assert [(found.line, found.column) for found in record.diagnostics] == [(5, 36)]
    assert one(TAGS + "Боря бьёт 7ч валетом,\nа 7т — дамой").moves[0].code == "beats 7h/J* 7c/Q*"


@pytest.mark.parametrize("first", ["Аня ходит 7ч,\n7т", "Аня ходит 7ч // так,\nпотом Боря берёт"])
def test_no_other_line_goes_on(first):
    assert len(one(TAGS + first).moves) == 2


def test_a_player_called_like_a_card_keeps_the_name():
    tags = "Game: simple\nPlayers: Валет, Дама, King\nTrump: ♦\n"
    told = "валет ходит дамой под Даму дама бьёт валетом King has the King of clubs"
    signs = "Валет leads Q* at Дама; Дама beats J*; King has K♣"
    assert one(tags + told).moves == one(tags + signs).moves


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("Игорь", "Игоря Игорю Игоря"),
        ("Любовь", "Любови Любови Любовь"),
        ("Пётр", "Петра Петру Петра"),
        ("Павел", "Павла Павлу Павла"),
        ("Алексей", "Алексея Алексею Алексея"),
        ("Мария", "Марии Марии Марию"),
        ("я", "меня мне меня"),
        ("Анна-Мария", "Анны-Марии Анне-Марии Анну-Марию"),
        ("Анна Петровна", "Анны_Петровны Анне_Петровне Анну_Петровну"),
    ],
)
def test_names_are_declined(name, forms):
    whose, to_whom, at_whom = (form.replace("_", " ") for form in forms.split())
    record = one(
        f"Игра: простой\nИгроки: Ян и {name}\nКозырь: б\nКарты {whose}: туз пик\n"
        f"У {whose} козырь. Ян ходит 7п под {at_whom}. {to_whom} достаётся дама"
    )
    claim, lead, draw = record.moves
    assert [*record.hands, claim.player, lead.at, draw.player] == [name] * 4


def test_a_form_that_fits_two_players_is_refused_unless_it_is_one_of_their_names():
    tags = "Игра: простой\nИгроки: Валентин, Валентина, Таня, Тани, Люба, Любя\nКозырь: б\n"
    assert one(tags + "У Валентина туз").moves[0].player == "Валентина"
    assert one(tags + "У Тани туз").moves[0].player == "Тани"
    assert "could be Люба or Любя" in one(tags + "Любе достаётся туз").diagnostics[0].message()


def test_a_verb_in_the_first_person_is_the_speakers():
    record = one("Игра: простой\nИгроки: я, Боря\nКозырь: б\nБоря ходит 7п беру и сдаюсь")
    assert [move.player for move in record.moves] == ["Боря", None, "я"]


def test_a_card_is_parsed_from_any_spelling():
    ten = Card.parse("10h")
    assert (
        ten == Card.parse("T♥") == Card.parse("десятка червей") == Card.parse("the ten of hearts")
    )
    assert f"{ten:>4}|{Card.parse('2с')}" == " 10♥|2♣"
    for text in ("", "11h", "7h 8h", "a trump", "7h\nTitle: x"):
        with pytest.raises(ValueError, match="card"):
            Card.parse(text)


def vaguer(card, rng):
    return rng.choice((ANY, CARDS[card.rank, None], CARDS[None, card.suit]))


def with_claims(record, rng):
    """The record with random claims and draws: the writer does not ask whether they are true."""
    moves = record.moves[:]
    cards = [card for hand in record.hands.values() for card in hand]
    for verb in (Verb.HAS, Verb.LACKS, Verb.DRAWS) * 3:
        some = [rng.choice((card, vaguer(card, rng))) for card in rng.sample(cards, 3)]
        some += some[-1:] * rng.randint(0, 6) * (not some[-1].known)
        moves.insert(rng.randrange(len(moves)), notation.Move(verb, record.players[0], tuple(some)))
    return replace(record, moves=moves)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_game_written_in_words_reads_back(seed, lang):
    rng = Random(seed)
    players = tuple(rng.sample(["Аня", "Пётр", "я", "Валет", "King", "Mary Ann", "Игрок 2"], 2))
    record = played(seed, seats=2, players=players) if seed % 2 else played(seed)
    record = replace(record, moves=record.moves[:150], fool=None, tie=False)
    record = half_remembered(record, seed, rng, vaguer, verbs=(Verb.LEADS, Verb.BEATS, Verb.ADDS))
    record = with_claims(record, rng)
    text = notation.write(record, lang, words=True)
    tags, play = text.split("\n\n", 1)
    assert not re.search("[♠-♧*]", text)
    assert one(text) == record
    dictated = re.sub(r"(?<!\d)[.,—]|\n", " ", play).lower()
    assert one(f"{tags}\n{dictated}") == record


@pytest.mark.parametrize(
    ("lang", "sentence"),
    [
        ("ru", "У Никиты есть три козыря и валет."),
        ("ru", "Никита бьёт семёрку червей валетом червей, а семёрку треф — козырной семёркой."),
        ("en", "Степан leads the sevens of hearts and clubs."),
    ],
)
def test_the_words_are_a_players(lang, sentence):
    assert sentence in notation.write(bundled("simple"), lang, words=True)
