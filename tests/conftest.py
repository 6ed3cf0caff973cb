import gc
import os
import shutil
from contextlib import closing, suppress
from functools import cache, partial
from itertools import cycle
from pathlib import Path

import pytest
from flask import Flask
from hypothesis import HealthCheck, settings
from jinja2 import BytecodeCache
from werkzeug.routing import Rule

from companion.table.storage.database import Database
from companion.table.storage.folder import DataFolder
from companion.table.table import Table

_MEMORY = "/dev/shm"

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure():
    """Waiting for a real disk takes most of many tests' time, so files go in memory if there is room."""
    with suppress(OSError, AttributeError):
        if shutil.disk_usage(_MEMORY).free > 4 * 2**30 and not os.statvfs(_MEMORY).f_flag & os.ST_NOEXEC:
            os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", _MEMORY)


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk every imported module


class _CompiledTemplates(BytecodeCache):
    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


class _LazyRule(Rule):
    """Werkzeug compiles two functions for each route as it is added, and a test needs few of them."""

    def _compile_builder(self, append_unknown=True):
        builder = cache(lambda: Rule._compile_builder(self, append_unknown))
        return lambda *arguments, **values: builder()(*arguments, **values)


@pytest.fixture(scope="session", autouse=True)
def _cheap_applications():
    """Each test gets a fresh application, without compiling everything in it again."""
    with pytest.MonkeyPatch.context() as patch:
        environment = partial(Flask.jinja_environment, bytecode_cache=_CompiledTemplates())
        patch.setattr(Flask, "jinja_environment", staticmethod(environment))
        patch.setattr(Flask, "url_rule_class", _LazyRule)
        yield


@pytest.fixture
def folder(tmp_path):
    folder = DataFolder(tmp_path / "data")
    folder.create()
    return folder


@pytest.fixture
def table(folder):
    with closing(Database(folder.database)) as database:
        yield Table(database)


@pytest.fixture
def briefly_held_files(monkeypatch):
    """Each move is refused once, as on Windows while a virus scanner has the file open."""
    refusals = cycle([True, False])

    def replace(source, target):
        if next(refusals):
            raise PermissionError(13, "The file is being used by another process")
        os.replace(source, target)  # noqa: PTH105
        return target

    monkeypatch.setattr(Path, "replace", replace)
    monkeypatch.setattr(Path, "rename", replace)
