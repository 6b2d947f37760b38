"""An editable install finds every folder, but a wheel holds only those that are listed."""

import tomllib

from tests.support import ROOT


def test_every_folder_of_the_product_goes_into_the_wheel():
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]
    folders = {
        ".".join((package, *file.parent.relative_to(ROOT / top).parts))
        for package, top in setup["package-dir"].items()
        for pattern in ("*.py", *setup["package-data"]["*"])
        for file in (ROOT / top).rglob(pattern)
    }
    assert folders == set(setup["packages"])
