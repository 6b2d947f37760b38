from tests.lessons.reading import read  # noqa: F401
