"""Coverage-guided fuzzing: ``pip install atheris``, then ``python -m tests.fuzz FOLDER``.

The folder holds the inputs to start from, such as single records, and collects new ones.
"""

import sys

import atheris

with atheris.instrument_imports(include=["notation", "replayer"]):
    import replayer.checking
    import replayer.results.deals
    import replayer.results.steps  # noqa: F401
    from tests.support import exercise

atheris.Setup(sys.argv, exercise)
atheris.Fuzz()
