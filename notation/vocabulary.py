"""Every word of the notation. Of a thing's spellings in a language, the first is written."""

from enum import StrEnum
from typing import TypeVar

from .cards import ACE, JACK, QUEEN, RANK_NAMES, SUIT_LETTERS, SYMBOLS

T = TypeVar("T")
LANGUAGES = ("en", "ru")


class Verb(StrEnum):
    """What a move does. The value is the English verb."""

    LEADS = "leads"
    BEATS = "beats"
    TAKES = "takes"
    ADDS = "adds"
    TRANSFERS = "transfers"
    SHOWS = "shows"
    PASSES = "passes"
    DONE = "done"
    DRAWS = "draws"
    HAS = "has"
    LACKS = "lacks"
    IS_OUT = "is out"
    PLAYS = "plays"
    RESIGNS = "resigns"
    GAP = "gap"


CLAIMS = frozenset({Verb.HAS, Verb.LACKS, Verb.IS_OUT})
PLAYS = frozenset({Verb.LEADS, Verb.BEATS, Verb.ADDS, Verb.TRANSFERS, Verb.SHOWS, Verb.PLAYS})
CARDLESS = frozenset({Verb.PASSES, Verb.DONE, Verb.IS_OUT})
PRAISE, BLAME = ("!", "!!"), ("?", "??")

# A Russian verb is given as its third person, its first person, then its masculine past forms.
_TAKING = "берёт беру взял брал, забирает забираю забрал"
LAYS = {"en": "lays", "ru": "кладёт кладу положил клал"}
VERBS = {
    Verb.LEADS: {
        "en": "leads, attacks, lays, led, attacked, laid",
        "ru": "ходит хожу ходил сходил походил пошёл, заходит захожу зашёл заходил, "
        f"выкладывает выкладываю выложил выкладывал, сносит сношу снёс сносил, {LAYS['ru']}",
    },
    Verb.BEATS: {
        "en": "beats, covers, beat, covered",
        "ru": "бьёт бью бил побил, кроет крою крыл покрыл, отбивает отбиваю отбил отбивал, "
        "отбивается отбиваюсь отбился отбивался",
    },
    Verb.TAKES: {
        "en": "takes, took",
        "ru": f"{_TAKING} забирал, принимает принимаю принял принимал, "
        "поднимает поднимаю поднял поднимал",
    },
    Verb.ADDS: {
        "en": "adds, throws, added, threw",
        "ru": "подкидывает подкидываю подкинул подкидывал, "
        "подбрасывает подбрасываю подбросил подбрасывал, вдогонку",
    },
    Verb.TRANSFERS: {"en": "transfers, transferred", "ru": "переводит перевожу перевёл переводил"},
    Verb.SHOWS: {"en": "shows, showed", "ru": "показывает показываю показал показывал"},
    Verb.PASSES: {"en": "passes, passed", "ru": "пас, пасует пасую пасовал спасовал"},
    Verb.DONE: {"en": "done", "ru": "бито, отбой"},
    Verb.DRAWS: {
        "en": "draws, drew",
        "ru": "добирает добираю добрал добирал, прикупает прикупаю прикупил прикупал",
    },
    Verb.HAS: {"en": "has, had", "ru": "имеет имею имел, держит держу держал"},
    Verb.LACKS: {"en": "lacks, lacked", "ru": "не_имеет не_имею не_имел, без"},
    Verb.IS_OUT: {"en": "is_out", "ru": "выбывает выбываю выбыл выбывал вышел"},
}
_FEMININE = {"пошёл": "пошла", "зашёл": "зашла", "вышел": "вышла", "снёс": "снесла"}

GAMES = {
    "simple": {"en": "simple", "ru": "простой"},
    "road": {"en": "road", "ru": "дорожный"},
    "podkidnoy": {"en": "podkidnoy, throw-in", "ru": "подкидной"},
    "perevodnoy": {"en": "perevodnoy, transfer", "ru": "переводной"},
}
HOUSE_RULES = {
    rule: {"en": rule, "ru": russian}
    for rule, russian in {
        "first-five": "первый отбой пять",
        "no-limit": "больше шести",
        "neighbours": "только соседи",
        "no-ties": "без ничьих",
        "lowest-trump": "ходит младший козырь",
        "teams": "пара на пару, команды, 2 на 2, 3 на 3",
        "show-trump": "проездной",
        "no-first-transfer": "первый ход без перевода",
        "transferrer-draws-first": "переводивший добирает первым",
        "ties": "с ничьими",
        "may-take": "можно брать",
    }.items()
}
TAGS = {
    key: {"en": key, "ru": russian}
    for key, russian in {
        "Notation": "Нотация",
        "Title": "Название",
        "Date": "Дата",
        "Source": "Источник",
        "Author": "Автор",
        "Series": "Серия",
        "Game": "Игра",
        "Rules": "Правила",
        "Deck": "Колода",
        "Players": "Игроки",
        "Dealer": "Сдаёт, Сдавал, Сдавала, Сдавал(а)",
        "First": "Первый ход",
        "Trump": "Козырь",
        "Start": "Начало",
        "Hand": "Рука, Карты",
        "Talon": "Прикуп, Талон",
        "Pile": "Стопка",
        "Fool": "Дурак",
    }.items()
}
FREE_TAGS = frozenset({"Title", "Date", "Source", "Author"})
POSITION = {"en": "position", "ru": "позиция"}
NOBODY = {"en": "none", "ru": "нет, ничья"}
DURAK = frozenset({"durak", "дурак"})
SUIT_WORDS = {
    0: {"en": "spades, spade", "ru": "пики, пика, вини, вины"},
    1: {"en": "hearts, heart", "ru": "червы, черви, черва"},
    2: {"en": "diamonds, diamond", "ru": "бубны, буби, бубна, бубни"},
    3: {"en": "clubs, club", "ru": "трефы, трефа, крести, кресты"},
}
QUOTES = (('"', '"'), ("«", "»"), ("“", "”"), ("„", "“"), ("„", "”"), ("‘", "’"))


def fold(text: str) -> str:
    """The form in which keywords and names are compared."""
    return " ".join(text.casefold().replace("ё", "е").split())


def written(spellings: dict[str, str], lang: str) -> str:
    """The spelling that the writer uses."""
    return spellings[lang].partition(",")[0]


def verb_word(verb: Verb, lang: str, game: str = "", name: str | None = None) -> str:
    """The verb as it is written in this game after this name."""
    forms = written(LAYS if verb is Verb.LEADS and game == "road" else VERBS[verb], lang).split()
    return forms[name in ("я", "Я") and len(forms) > 1].replace("_", " ")


def _index(table: dict[T, dict[str, str]]) -> dict[str, T]:
    return {
        fold(word): meaning
        for meaning, spellings in table.items()
        for word in ",".join(spellings.values()).split(",")
    }


def _conjugate(verbs: str) -> list[str]:
    forms = [form.split() for form in verbs.replace("_", "\0").split(",")]
    feminine = [
        _FEMININE.get(past) or (past[:-2] + "ась" if past.endswith("ся") else past + "а")
        for verb in forms
        for past in verb[2:]
    ]
    return [word.replace("\0", " ") for verb in (*forms, feminine) for word in verb]


VERB_SPELLINGS = {
    word: verb for verb, words in VERBS.items() for word in _conjugate(",".join(words.values()))
} | {
    f"{word} из {talon}": Verb.DRAWS
    for word in _conjugate(f"{_TAKING}, {VERBS[Verb.DRAWS]['ru']}")
    for talon in ("колоды", "талона", "прикупа")
}
VERB_OF = {fold(word): verb for word, verb in VERB_SPELLINGS.items()}
GAME_OF = _index(GAMES)
RULE_OF = {word.replace("-", " "): rule for word, rule in _index(HOUSE_RULES).items()}
TAG_OF = _index(TAGS)
TIE_WORDS = frozenset(_index({None: NOBODY}))
RANK_OF = {name.lower(): rank for names in RANK_NAMES.values() for rank, name in enumerate(names)}
RANK_OF |= {"b": JACK, "v": JACK, "d": QUEEN, "а": ACE}
SUIT_OF = {
    sign: suit
    for signs in (SYMBOLS, "♤♡♢♧", *SUIT_LETTERS.values())
    for suit, sign in enumerate(signs)
} | {"к": 3, "с": 3}
TRUMP_OF = SUIT_OF | _index(SUIT_WORDS)
