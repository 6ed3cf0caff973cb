import errno
from io import BytesIO

import pytest
from flask import Request

from companion.table.recovery.backups import keep_backup
from companion.table.settings import TABLE_SETTINGS
from tests.web.games_in_progress import game_in_progress


@pytest.fixture
def game(table):
    return game_in_progress(table, moves=0)


def test_a_download_restores_and_the_copy_made_before_it_is_offered(host, table, game):
    downloaded = host.get("/settings/backup").data
    second = game_in_progress(table, moves=0)
    upload = {"backup": (BytesIO(downloaded), "mine.zip")}
    assert host.post("/settings/restore", data=upload).status_code == 200
    assert table.snapshot.game.id == game.id
    assert "before-restore-000001.zip" in host.get("/settings/backups").text
    assert host.post("/settings/backups/restore", json={"name": "../table.db"}).status_code == 409
    assert (
        host.post("/settings/backups/restore", json={"name": "before-restore-000001.zip"}).status_code == 200
    )
    assert table.snapshot.game.id == second.id


def test_an_upload_with_no_room_names_the_cause(host, monkeypatch):
    def full(*arguments, **options):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Request, "_get_file_stream", full)
    answer = host.post("/settings/restore", data={"backup": (BytesIO(b"zip"), "mine.zip")})
    assert (answer.status_code, "No space left" in answer.json["error"]) == (507, True)


def test_a_bad_setting_stops_no_page_and_the_host_alone_is_offered_the_backup(
    host, join, table, folder, game
):
    host.post("/settings", json={"anyone_answers": True})
    keep_backup(table.database, folder)
    table.database.insert("documents", None, TABLE_SETTINGS, "{", replace=True)
    player = join()
    assert player.get("/play").status_code == 200
    assert "A setting cannot be read" not in player.get("/").text
    assert player.post("/settings/recovery", json={"restore": False}).status_code == 403
    assert "A setting cannot be read" in (page := host.get("/").text)
    assert "last good backup" in page
    assert host.post("/settings/recovery", json={"restore": True}).status_code == 200
    assert "cannot be read" not in host.get("/").text
    assert 'name="anyone_answers" checked' in host.get("/settings").text
