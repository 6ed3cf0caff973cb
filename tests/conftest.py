import os
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings

from companion.table.storage.database import Database
from companion.table.storage.folder import DataFolder
from companion.table.table import Table

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def folder(tmp_path):
    folder = DataFolder(tmp_path / "data")
    folder.create()
    return folder


@pytest.fixture
def table(folder):
    with closing(Database(folder.database)) as database:
        yield Table(database)
