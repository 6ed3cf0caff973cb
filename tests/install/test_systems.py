"""The starters, as far as they run here. `.ci/windows` runs the one for Windows."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from contextlib import nullcontext
from pathlib import Path

import pytest
from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("minor", range(9, 16))
@pytest.mark.parametrize("intel_mac", [False, True])
def test_the_pythons_that_are_refused_are_those_that_pip_would_fail_on(monkeypatch, minor, intel_mac):
    allowed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"][
        "requires-python"
    ]
    suits = f"3.{minor}" in SpecifierSet(allowed) and not (intel_mac and minor == 14)
    check = runpy.run_path(ROOT / "install/check_python.py")["refuse_unsuitable_python"]
    monkeypatch.setattr(sys, "version_info", (3, minor))
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("platform.machine", lambda: "x86_64" if intel_mac else "arm64")
    with (
        nullcontext()
        if suits
        else pytest.raises(SystemExit, match=rf"needs Python 3\.11 to .* is 3\.{minor}")
    ):
        check()


# Stands in for Python: an environment is a copy of it, and all else is noted.
_PYTHON = """#!/bin/bash
case $* in
    "-m venv"*) /bin/mkdir -p "$4/bin" && /bin/cp "$0" "$4/bin/python" ;;
    "-m pip"*) echo installed >>"$LOG" && [ -z "$OFFLINE" ] ;;
    "-P -m"*) echo "${*:3}" >>"$LOG" ;;
    *) exec {real} -c 'import runpy, sys; del sys.argv[0]; sys.executable = sys.argv.pop(0)
sys.path.insert(0, "install"); runpy.run_path(sys.argv[0], run_name="__main__")' "$0" "$@" ;;
esac
"""


@pytest.fixture
def double_click(tmp_path):
    folder, log = tmp_path / "José's copy", tmp_path / "log"
    shutil.copytree(ROOT / "install", folder / "install")
    (folder / "pyproject.toml").write_text("first")
    starter = Path(shutil.copy(ROOT / "Start on macOS.command", folder))
    starter.write_text(starter.read_text().replace("/opt/homebrew/bin:/usr/local/bin", ""))
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))

    def double_click(**variables):
        log.write_text("")
        variables |= {"PATH": str(tmp_path), "LOG": str(log)}
        done = subprocess.run([starter], env=variables, capture_output=True, text=True, cwd=os.sep)
        return done.returncode, done.stdout + done.stderr, log.read_text().splitlines()

    return double_click


def test_the_macs_starter_installs_only_what_has_changed_and_explains_each_failure(double_click, tmp_path):
    status, said, _ = double_click()
    assert (status, "python.org" in said) == (1, True)

    (tmp_path / "python3.12").write_text(_PYTHON.replace("{real}", sys.executable))
    (tmp_path / "python3.12").chmod(0o755)
    (tmp_path / "caffeinate").symlink_to(shutil.which("true"))
    status, said, _ = double_click(OFFLINE="yes")
    assert (status, "Check the internet" in said) == (1, True)
    assert double_click()[2] == ["installed", "companion serve --open"]
    assert double_click(OFFLINE="yes")[2] == ["companion serve --open"]
    (tmp_path / "José's copy/pyproject.toml").write_text("second")
    assert double_click()[2] == ["installed", "companion serve --open"]
