import tomllib
from string import Formatter

import pytest

from replayer.wording import words
from tests.support import ROOT

FOLDERS = [
    path.parent for top in ("notation", "replayer") for path in (ROOT / top).rglob("en.toml")
]


def fields(folder, lang):
    sections = tomllib.loads((folder / f"{lang}.toml").read_text(encoding="utf-8"))
    return {
        f"{section}.{key}": [
            (name.partition(".")[0], spec) for _, name, spec, _ in Formatter().parse(text) if name
        ]
        for section, texts in sections.items()
        if section != "vocabulary"
        for key, text in texts.items()
    }


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: str(folder.relative_to(ROOT)))
def test_catalogues_match(folder):
    english, russian = fields(folder, "en"), fields(folder, "ru")
    assert english.keys() == russian.keys()
    for key in english:
        assert {name for name, _ in english[key]} == {name for name, _ in russian[key]}, key
        assert all(spec.count("|") in (0, 1) for _, spec in english[key]), key
        assert all(spec.count("|") in (0, 2) for _, spec in russian[key]), key


@pytest.mark.parametrize(
    ("count", "form"), [(1, "карту"), (3, "карты"), (11, "карт"), (21, "карту")]
)
def test_russian_plurals(count, form):
    assert (
        words("not-in-hand.count", name="Анна", count=count).say("ru").endswith(f"{count} {form}")
    )
