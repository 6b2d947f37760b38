"""The course says the same in both languages, and the solver and the review agree with it."""

import re

import pytest

import replayer
from replayer import analyse
from replayer.lessons.data import data
from replayer.lessons.lesson import Lesson
from tests.support import ROOT, one

DOCS = ROOT / "site/docs"
RECORDS = sorted((DOCS / "learn/records").glob("*.durak"))
MIDDLE = [path for path in RECORDS if path.name.startswith("middle-")]
CHAPTERS = sorted(set((DOCS / "learn").glob("*.en.md")) - {DOCS / "learn/glossary.en.md"})
TRANSLATED = [
    path
    for path in sorted(DOCS.rglob("*.en.md"))
    if path.parent.name != "reference" or path.name in ("errors.en.md", "rules.en.md")
]


def name(path):
    return path.name


def russian(path):
    return path.with_name(path.name.replace(".en.", ".ru."))


def references(path):
    return re.findall(r"^!\[\]\(([^ )]+)", path.read_text("utf-8"), re.MULTILINE)


def all_moves(moves):
    for move in moves:
        yield move
        for line in move.variations:
            yield from all_moves(line)


@pytest.mark.parametrize("page", TRANSLATED, ids=name)
def test_a_page_has_the_same_sections_in_russian(page):
    def outline(path):
        return re.findall(r"^(#+|\?\?\?) ", path.read_text("utf-8"), re.MULTILINE)

    assert outline(page) == outline(russian(page))


@pytest.mark.parametrize("chapter", CHAPTERS, ids=name)
def test_a_chapter_shows_the_same_records_in_both_languages_and_ends_in_questions(chapter):
    assert references(chapter) == references(russian(chapter)) != []
    last = chapter.read_text("utf-8").rpartition("\n## ")[2]
    assert last.startswith("Questions\n")
    shown = re.findall(r"\((records/[^ ?)]+)", last)
    assert shown or "??? question" in last
    assert all("//?" in (chapter.parent / record).read_text("utf-8") for record in shown)


def test_every_record_is_in_a_chapter():
    shown = {
        chapter.parent / target.removesuffix("?notes")
        for chapter in CHAPTERS
        for target in references(chapter)
    }
    assert set(RECORDS) <= shown


@pytest.mark.parametrize("path", RECORDS, ids=name)
def test_a_record_is_legal_and_in_both_languages(path):
    record = one(path.read_bytes())
    assert replayer.check(record).diagnostics == ()
    assert record.text("Title", "en") != record.text("Title", "ru")
    assert record.names("en") != record.names("ru")
    comments = [c for move in all_moves(record.moves) for c in (move.before, move.comment)]
    for remarks in filter(None, (record.introduction, record.conclusion, *comments)):
        assert {remark.lang for remark in remarks} == {"en", "ru"}


def option(step):
    """A step as the solver names it."""
    under = "".join(f"{card.code}/" for card in step.beaten)
    cards = () if step.action in ("takes", "done") else sorted(step.cards)
    return " ".join([step.action, *(under + card.code for card in cards)])


@pytest.mark.parametrize(
    "path",
    [
        path
        for path in RECORDS
        if path not in MIDDLE and any(m.mark for m in all_moves(one(path.read_bytes()).moves))
    ],
    ids=name,
)
def test_the_solver_confirms_every_mark(path):
    """The moves marked ! are all the winning ones, and every mistake that is played has a ?."""
    record = one(path.read_bytes())
    game, positions = replayer.replay(record), analyse(record, seconds=60, playouts=0).positions
    judged = []
    for before, step in zip((game.start, *game.steps), game.steps, strict=False):
        if step.mark:
            (position,) = (p for p in positions if (p.line, p.played) == (step.line, option(step)))
            choices = [step, *(line[0] for line in before.variations)]
            winning = {move for move, end in position.to_json()["options"].items() if end == "win"}
            praised = {option(choice) for choice in choices if choice.mark == "!"}
            assert position.mistake if step.mark == "?" else praised == winning
            assert {option(choice) for choice in choices} <= set(position.options)
            judged += [choice for choice in choices if choice.mark]
    assert len(judged) == sum(bool(move.mark) for move in all_moves(record.moves))
    mistakes = [position.line for position in positions if position.mistake]
    assert mistakes == [step.line for step in game.steps if step.mark == "?"]


@pytest.mark.parametrize("path", MIDDLE, ids=name)
def test_the_review_confirms_every_mark_of_the_middle_game(path):
    """Each record asks one question: ! is within a point of the best, and ? is a mistake."""
    record = one(path.read_bytes())
    game = replayer.replay(record)
    (at,) = (at for at, step in enumerate(game.steps) if step.mark == "!")
    others = [line[0] for line in (game.start, *game.steps)[at].variations]
    choice = analyse(record, playouts=0, player="Anna").decisions[-1]
    assert choice.written, "a lesson grades only the choices that its record writes out"
    codes = {frozenset(code.split()): code for code in choice.chances}
    for step in (game.steps[at], *others):
        code = codes[frozenset(option(step).split())]
        loss = choice.chances[choice.better] - choice.chances[code]
        assert loss < 0.01 if step.mark == "!" else choice.worse(code), code
    assert "?" in {step.mark for step in others}


def test_every_wrong_answer_to_a_fact_is_told_what_is_wrong_with_it():
    games = [file for name, file in replayer.games().items() if "/" not in name]
    reasons = set()
    for path in (*RECORDS, *games):
        lesson = data(Lesson(replayer.replay(one(path.read_bytes())), "en", preview=True))
        for step in lesson["steps"]:
            why_not = step.get("question", {}).get("whyNot", {})
            reasons |= {(path.name, lesson["texts"][why]) for why in why_not.values()}
    assert len(reasons) > 20
    assert [found for found in reasons if "The question asks" in found[1]] == []


def terms(lang):
    """Each word of the glossary, with a pattern for its spellings."""
    glossary = (DOCS / f"learn/glossary.{lang}.md").read_text("utf-8")
    entries = re.findall(
        r'^\| <dfn id=".+?" data-forms="(.+?)">(.+?)</dfn>', glossary, re.MULTILINE
    )
    assert len(entries) == glossary.count("\n| ") - 1
    return {
        word: r"\b(?:{})\b".format(
            forms.replace(" ", "|").replace("*", r"\w*").replace("_", r"\s+")
        )
        for forms, word in entries
    }


def course_text(lang):
    """The chapters with their records' comments, in the order of reading."""

    def comments(found):
        path = DOCS / "learn" / found[1]
        record = one(replayer.games().get(found[1].removeprefix("durak:"), path).read_bytes())
        moves = (said for move in all_moves(record.moves) for said in (move.before, move.comment))
        remarks = (record.introduction, *moves, record.conclusion)
        return " ".join(r.text for said in remarks for r in said or () if r.lang == lang)

    order = re.findall(r"- learn/(.+)\.md", (ROOT / "site/mkdocs.yml").read_text("utf-8"))
    text = "\n".join((DOCS / f"learn/{page}.{lang}.md").read_text("utf-8") for page in order[:-1])
    text = re.sub(r"!\[\]\(([^ ?)]+)(?:\?notes)?[ )].*", comments, text)
    return re.sub(r"^#.*|\]\(.*?\)", "", text, flags=re.MULTILINE)


@pytest.mark.parametrize("lang", ["en", "ru"])
def test_no_term_comes_before_the_sentence_that_explains_it_in_bold(lang):
    text = course_text(lang)
    early = {}
    for word, pattern in terms(lang).items():
        first = re.search(pattern, text, re.IGNORECASE)
        assert first, f"the course never says “{word}”"
        if text.count("**", 0, first.start()) % 2 == 0:
            early[word] = text[max(first.start() - 40, 0) : first.end() + 40]
    assert early == {}


@pytest.mark.parametrize("game", ["simple", "road", "podkidnoy", "perevodnoy"])
@pytest.mark.parametrize("lang", ["en", "ru"])
def test_a_games_chapter_ends_with_a_link_that_deals_it(game, lang):
    last_line = (DOCS / f"learn/{game}.{lang}.md").read_text("utf-8").splitlines()[-1]
    assert f'href="../record/check.html#play={game}"' in last_line
