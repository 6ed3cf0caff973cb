import sys
from contextlib import nullcontext
from pathlib import Path

import pytest


@pytest.mark.parametrize(
    ("version", "refused"), [((3, 9), True), ((3, 11), False), ((3, 14), False), ((3, 15), True)]
)
def test_the_check_that_make_runs_names_the_pythons_that_will_do(monkeypatch, version, refused):
    script = Path(__file__).parents[2] / "install/check_python.py"
    monkeypatch.setattr(sys, "version_info", version)
    with pytest.raises(SystemExit, match=r"3\.11 to 3\.14") if refused else nullcontext():
        exec(script.read_text(), {"__name__": "__main__"})
