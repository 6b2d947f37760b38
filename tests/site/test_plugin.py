"""The plugin in someone else's project: outside the checkout, with the default theme."""

import logging
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from copy import deepcopy
from textwrap import indent
from urllib.parse import unquote
from urllib.request import ProxyHandler, build_opener

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config
from playwright.sync_api import expect

RECORD = "Game: simple\nPlayers: Anna, Boris\nTrump: A♦\n\n1. Anna leads 7♠\nBoris beats 7♠/9♠\n"
ILLEGAL = RECORD.replace("9♠", "6♠")
# The default theme fetches highlight.js from a CDN, and its script fails without a search box.
FOR_A_BROWSER = {"theme": {"name": "mkdocs", "highlightjs": False}, "plugins": ["search", "durak"]}
MKDOCS = [sys.executable, "-m", "mkdocs"]


def fence(record, words="durak"):
    return f"```{words}\n{record}```\n"


class Project:
    def __init__(self, root, log):
        self.root, self.log = root, log
        self.write("mkdocs.yml", "site_name: Club\nplugins: [durak]\n")

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, "utf-8")

    def read(self, name):
        return (self.root / "site" / name).read_text("utf-8")

    def build(self, markdown, **settings):
        self.write("docs/index.md", markdown)
        build(load_config(str(self.root / "mkdocs.yml"), **settings))
        return self.read("index.html")

    @property
    def warnings(self):
        return [line.getMessage() for line in self.log.records if line.levelno >= logging.WARNING]


@pytest.fixture
def project(tmp_path, caplog):
    return Project(tmp_path, caplog)


def viewers(html):
    return re.findall(r'<div class="durak" id="([^"]+)" lang="(\w+)"', html)


def test_a_fenced_record_is_a_working_viewer(project, page, serve):
    project.write("docs/deep/er.md", fence(RECORD) + "\n" + fence(RECORD))
    home = project.build("# Club", **FOR_A_BROWSER)
    assert "viewer.js" not in home
    assert project.read("deep/er/index.html").count("viewer.js") == 1

    page.goto(f"{serve(project.root)}/site/deep/er/")
    first, second = page.locator(".durak").all()
    second.locator("[data-go=next]").click()
    expect(second.locator(".dk-story")).to_contain_text("Anna leads")
    expect(first).to_have_attribute("data-step", "0")
    assert project.warnings == []


@pytest.mark.parametrize(("record", "status"), [(RECORD, 0), (ILLEGAL, 1)])
def test_an_illegal_move_fails_the_strict_build_with_page_and_line(project, record, status):
    project.write("docs/game.md", "---\ntitle: Game\n---\n\n# A game\n\n" + fence(record))
    done = subprocess.run(
        [*MKDOCS, "build", "--strict"], cwd=project.root, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == status
    assert ("game.md:13:13: error[cannot-beat]" in done.stderr) == bool(status)


@pytest.mark.parametrize(
    ("markdown", "warning"),
    [
        ("x\n\n![](bad.durak)", "index.md:3: bad.durak:6:13: error[cannot-beat]"),
        ("![](gone.durak)", "index.md:1: cannot read gone.durak"),
        ("![](durak:gone)", "index.md:1: no bundled game is called “gone”"),
        ("![](good.durak#2)", "index.md:1: good.durak#2: no such record; the file holds 1"),
        ('![](good.durak "Zoya")', "index.md:1: nobody called “Zoya”"),
        ("x\n\n" + fence(""), "index.md:3: this fence holds no record"),
        ("```durak\n" + RECORD, "index.md:1: this fence is never closed"),
        (fence(RECORD, "durak sauce"), "index.md:1: “sauce” is not an option"),
        (fence(RECORD, "durak #1"), "index.md:1: “#1” is not an option"),
        (fence(RECORD, "durak turn=1"), "index.md:1: “turn” is not an option of a viewer"),
        (fence(RECORD, 'durak title="x'), "index.md:1: a quotation mark in this fence"),
        (fence(ILLEGAL, "Durak"), "index.md:7:13: error[cannot-beat]"),
        (fence(RECORD) * 2 + fence(ILLEGAL), "index.md:23:13: error[cannot-beat]"),
        (fence(ILLEGAL, "{.durak}"), "index.md:7:13: error[cannot-beat]"),
        ("x\n\n- ![](bad.durak)", "index.md:3: bad.durak:6:13: error[cannot-beat]"),
        ("See ![](bad.durak)", "index.md:1: bad.durak:6:13: error[cannot-beat]"),
        ("![](good.durak 'Zoya')", "index.md:1: nobody called “Zoya”"),
        ("[![](good.durak)](index.md)", "index.md:1: a record cannot stand inside"),
        ("![](good.durak?turn=1)", "index.md:1: “turn” is not an option of a viewer"),
        ("![](good.durak?diagram=2)", "index.md:1: “diagram” takes no value"),
        ("![](good.durak?diagram&turn=last)", "index.md:1: “turn” must be a number"),
        ("![](good.durak?diagram&turn=9)", "index.md:1: "),
        (fence("Anna leads 7♠\n"), "index.md:2:1: error[missing-tag]"),
        (indent(fence(ILLEGAL), "> ", bool), "index.md:7:15: error[cannot-beat]"),
    ],
)
def test_a_fault_is_logged_and_shown_in_place(project, markdown, warning):
    project.write("docs/good.durak", RECORD)
    project.write("docs/bad.durak", ILLEGAL)
    html = project.build(markdown)
    assert warning in "".join(project.warnings)
    assert warning in html
    assert len(viewers(html)) == markdown.count(fence(RECORD))


@pytest.mark.parametrize(
    ("markdown", "count"),
    [
        ("![Two games](<two games.durak>)", 2),
        ("![](two%20games.durak#2)", 1),
        ("![](/two%20games.durak#1)", 1),
        ("![](../outside.durak)", 1),
        ("![](durak:road)", 1),
        (f"text\n~~~durak\n{RECORD}~~~\ntext", 1),
        ("- item\n\n" + indent(fence(RECORD), "    "), 1),
        ("!!! note\n" + indent(fence(RECORD), "    "), 1),
        (fence(RECORD).replace("\n", "\r\n"), 1),
        (fence(RECORD, "durak source"), 1),
        (fence(RECORD, "{.durak}"), 1),
        (fence(RECORD, "DURAK title=Friday"), 1),
        (fence(RECORD, "durak-like"), 0),
        (fence(RECORD, 'durak title="x"'), 1),
        (fence(RECORD, 'durak source title="x" hl_lines="2"'), 1),
        ("- ![](../outside.durak)", 1),
        ("![](../outside.durak 'Anna')", 1),
        ("![][game]\n\n[game]: ../outside.durak", 1),
        ("![](../outside.durak)\n![](../outside.durak)", 2),
        (f"<details>\n{fence(RECORD)}</details>", 1),
        (f"<!--\n![](gone.durak)\n\n{fence(ILLEGAL)}-->\n\n![](../outside.durak)", 1),
        ("`![](gone.durak)` and\n```durak``` in a line", 0),
        (indent(fence(ILLEGAL) + "![](gone.durak)", "    "), 0),
        (fence(ILLEGAL, "{.durak .text}"), 0),
        (fence(ILLEGAL, "durak text"), 0),
        (f"````markdown\n{fence(ILLEGAL)}![](gone.durak)\n````", 0),
    ],
)
def test_where_a_record_may_stand(project, markdown, count):
    project.write("docs/two games.durak", f"{RECORD}---\n{RECORD}")
    project.write("outside.durak", RECORD)
    html = project.build(markdown, markdown_extensions=["admonition"])
    assert len(set(viewers(html))) == count
    assert not re.search(r'<p>\s*<div class="durak"', html)
    assert project.warnings == []


def test_a_reference_splits_its_paragraph(project):
    project.write("docs/game.durak", RECORD)
    html = project.build("*Look*: ![](game.durak) and **think**.")
    assert re.search(r'<p><em>Look</em>: </p>\s*<div class="durak"', html)
    assert re.search(r"</div>\s*<p> and <strong>think</strong>.</p>", html)


@pytest.mark.parametrize(
    ("markdown", "options"),
    [
        ("![](game.durak?diagram)", []),
        ('![](game.durak?diagram&turn=2#1 "Anna")', ["--turn", 2, "--as", "Anna"]),
        (fence(RECORD, 'durak diagram pick="3"'), ["--pick", 3]),
        (fence(RECORD, "durak diagram turn=1"), ["--turn", 1]),
    ],
)
def test_a_diagram_is_the_commands_picture_and_needs_no_script(project, durak, markdown, options):
    project.write("docs/game.durak", RECORD)
    html = project.build(markdown)
    words, svg = re.search(r'alt="([^"]+)" src="data:image/svg\+xml,([^"]+)"', html).groups()
    assert unquote(svg) == durak("diagram", "-", *options, input=RECORD).stdout
    assert "Boris" in words
    assert "viewer.js" not in html
    assert project.warnings == []


def test_a_title_stands_above_the_viewer(project):
    html = project.build(fence(RECORD, 'durak title="A & B"'))
    assert '<strong>A &amp; B</strong></p><div class="durak"' in html


@pytest.mark.parametrize(
    ("extensions", "kind", "kept"),
    [
        ([], "python", '<code class="language-python">'),
        (["codehilite"], "python", '<div class="codehilite">'),
        (["pymdownx.superfences"], "python", '<div class="highlight">'),
        (
            [{"pymdownx.superfences": {"custom_fences": [{"name": "uml", "class": "uml"}]}}],
            "uml",
            '<pre class="uml">',
        ),
    ],
)
def test_other_fences_stay_as_they_were(project, extensions, kind, kept):
    html = project.build(fence("x\n", kind) + fence(RECORD), markdown_extensions=extensions)
    assert kept in html
    assert len(viewers(html)) == 1


OTHER_FENCES = [
    fence("x = 1\ny = 2\n", 'python hl_lines="1"'),
    fence("x = 1\n", '{.python #one title="a"}'),
    "- item\n\n" + indent(fence("x = 1\n", "python"), "    "),
    "Code:\n\n" + indent(fence("<b>\n\n" + ILLEGAL), "    "),
    f"````markdown\n{fence(ILLEGAL)}````",
    "~~~\nnever closed",
    fence("x = 1\n", "python unheard-of"),
]


@pytest.mark.parametrize(
    "extensions",
    [
        [],
        ["codehilite"],
        ["attr_list", "pymdownx.superfences"],
        [{"pymdownx.superfences": {"preserve_tabs": True}}],
    ],
    ids=str,
)
def test_other_fences_come_out_just_as_without_the_plugin(project, extensions):
    def built(*plugins):
        html = project.build(
            "\n\n".join(OTHER_FENCES), markdown_extensions=deepcopy(extensions), plugins=[*plugins]
        )
        return html.partition("Build Date")[0]

    assert built("search", "durak") == built("search")
    assert project.warnings == []


def test_a_record_that_a_broken_fence_swallows_is_warned_of(project):
    project.build("\n".join([fence("x\n", "python unheard-of"), fence(RECORD), fence("x\n", "")]))
    assert "index.md: a record has become part of" in "".join(project.warnings)


def test_a_records_text_is_shown_in_a_list_too(project):
    html = project.build("- item\n\n" + indent(fence(RECORD, "durak text"), "    "))
    assert '<pre><code class="language-durak">Game: simple\n' in html


@pytest.mark.parametrize(
    "markdown",
    [
        fence(ILLEGAL),
        fence(""),
        fence(RECORD, "durak turn=1"),
        fence(RECORD, "durak diagram turn=9"),
        "```durak\n" + RECORD,
        "![](gone.durak)",
        '![](durak:road "Зоя")',
    ],
)
def test_a_fault_on_a_russian_site_is_told_in_russian(project, markdown):
    html = project.build(markdown, theme={"name": "mkdocs", "locale": "ru"})
    (warning,) = (warning for warning in project.warnings if "index.md" in warning)
    assert re.search("[а-я]", warning) and warning.splitlines()[0].rpartition(": ")[2] in html
    assert not re.search(r"\b(error|is|no|not|the)\b", warning)


@pytest.mark.parametrize(
    ("structure", "page", "english", "russian"),
    [
        ("suffix", "index.ru.md", "{}.en.durak", "{}.ru.durak"),
        ("folder", "ru/index.md", "en/{}.durak", "ru/{}.durak"),
    ],
)
def test_a_record_is_in_the_pages_language_or_else_the_default(
    project, structure, page, english, russian
):
    for name, player in (("both", "Boris"), ("one", "Gleb")):
        project.write(f"docs/{english.format(name)}", RECORD.replace("Boris", player))
    project.write(f"docs/{russian.format('both')}", RECORD.replace("Boris", "Борис"))
    project.write(f"docs/{page}", "![](both.durak)\n\n![](one.durak)")
    languages = [{"locale": "en", "name": "en", "default": True}, {"locale": "ru", "name": "ru"}]
    i18n = {"docs_structure": structure, "languages": languages}
    project.build("# Club", plugins=["durak", {"i18n": i18n}])
    assert {*re.findall("Boris|Борис|Gleb", project.read("ru/index.html"))} == {"Борис", "Gleb"}
    assert not [warning for warning in project.warnings if "durak" in warning]


def test_source_is_coloured(project):
    html = project.build(fence(RECORD, "durak source"), markdown_extensions=["codehilite"])
    assert '<span class="k">leads</span>' in html


def test_a_reference_can_hide_what_a_player_did_not_know(project, page, serve):
    project.write("docs/game.durak", RECORD)
    project.build('![](game.durak)\n\n![](game.durak "Anna")', **FOR_A_BROWSER)
    page.goto(serve(project.root / "site"))
    nines = [v.locator('.dk-felt [data-card="9s"]').count() for v in page.locator(".durak").all()]
    assert nines == [1, 0]


@pytest.mark.parametrize(("option", "printed"), [("", False), ("?notes", True)])
def test_one_players_view_prints_the_notes_only_if_the_author_says_so(project, option, printed):
    html = project.build(f'![](durak:road{option} "Yana")')
    assert ("<q>Five players" in html) == printed


@pytest.mark.parametrize(
    ("front_matter", "theme", "lang"),
    [
        ("", {"name": "mkdocs"}, "en"),
        ("---\nlang: ru\n---\n", {"name": "mkdocs"}, "ru"),
        ("", {"name": "readthedocs", "locale": "ru"}, "ru"),
        ("", {"name": "material", "language": "ru"}, "ru"),
        ("", {"name": "material", "language": "de"}, "en"),
    ],
)
def test_the_language_is_the_pages(project, front_matter, theme, lang):
    assert viewers(project.build(front_matter + fence(RECORD), theme=theme)) == [("durak-1", lang)]


@pytest.mark.parametrize("record", [RECORD + "// <u>*x*</u>\n", RECORD + "<u>*x*</u>\n"])
def test_a_records_text_stays_text(project, record):
    html = project.build(fence(record))
    assert "&lt;u&gt;*x*" in html
    assert "<u>" not in html


def test_serve_reloads_when_a_record_outside_the_docs_appears_or_changes(project):
    project.write("docs/index.md", "![](../game.durak)")
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"

    def comes_to_show(text, record=None):
        for _ in range(120):
            if record:
                project.write("game.durak", record)
            time.sleep(0.7)
            with (
                suppress(OSError),
                build_opener(ProxyHandler({})).open(f"http://{address}") as page,
            ):
                if text.encode() in page.read():
                    return True
        return False

    with subprocess.Popen([*MKDOCS, "serve", "--quiet", "-a", address], cwd=project.root) as server:
        try:
            assert comes_to_show("cannot read")
            assert comes_to_show("Boris", RECORD)
            assert comes_to_show("Gleb", RECORD.replace("Boris", "Gleb"))
        finally:
            server.terminate()
