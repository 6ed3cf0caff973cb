import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest


def test_windows_gets_a_message_instead_of_an_import_error():
    on_windows = (
        "import click, runpy, sys; sys.platform = 'win32'; sys.modules['fcntl'] = None; "
        "runpy.run_module('companion', run_name='__main__')"
    )
    done = subprocess.run([sys.executable, "-c", on_windows, "serve"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "Linux and macOS" in done.stderr


@pytest.mark.parametrize(("version", "refused"), [((3, 9), True), ((3, 11), False), ((3, 14), True)])
def test_the_check_that_make_runs_names_the_pythons_that_will_do(monkeypatch, version, refused):
    script = Path(__file__).parents[2] / "install/check_python.py"
    monkeypatch.setattr(sys, "version_info", version)
    with pytest.raises(SystemExit, match=r"3\.11 to 3\.13") if refused else nullcontext():
        exec(script.read_text(), {"__name__": "__main__"})
