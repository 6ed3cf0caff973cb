"""The real server, killed, starved of disk and sent too much."""

import resource
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection, HTTPException
from random import Random
from uuid import uuid4

import pytest
from click.testing import CliRunner

from companion.bench.phone import Phone
from companion.cli import main
from companion.table.recovery.opening import open_table
from companion.table.storage.folder import DataFolder
from companion.table.storage.losses import undecided
from tests.serving import Served
from tests.web.games_in_progress import NAMES, adjust, game_in_progress

NO_CAMERA = ("--camera", "none")


@pytest.fixture
def game(folder):
    """In set-up, so that every seat has an open question."""
    with open_table(folder) as table:
        return game_in_progress(table, moves=0)


def keep_tapping(phone, seat, acknowledged):
    """Until the server dies. Returns the command that was in flight."""
    while True:
        tap = (uuid4().hex, adjust(seat, by=-1 if len(acknowledged) % 2 else 1))
        try:
            assert phone.command(tap[1], uid=tap[0])[0] == 200
        except (OSError, HTTPException, ValueError):
            return tap
        acknowledged.append(tap[0])


@pytest.mark.parametrize("kills", [2, pytest.param(100, marks=pytest.mark.slow)])
def test_every_acknowledged_command_is_there_once_however_often_the_server_is_killed(folder, game, kills):
    chance, phones = Random(0), []
    acknowledged, in_flight = [[] for _ in NAMES], []
    for _ in range(kills):
        with Served(folder.path, *NO_CAMERA) as server, ThreadPoolExecutor() as pool:
            if not phones:
                phones = [Phone(server.join_url) for _ in NAMES]
                for seat, phone in enumerate(phones):
                    phone.post("/seats", seat=seat, take=True)
            for phone in phones:
                phone.base = server.url
            for phone, (uid, command), mine in zip(phones, in_flight, acknowledged, strict=False):
                assert phone.command(command, uid=uid)[0] == 200
                mine.append(uid)
            tapping = pool.map(keep_tapping, phones, range(len(phones)), acknowledged)
            time.sleep(chance.uniform(0.05, 0.5))
            server.process.kill()
            in_flight = list(tapping)

    with open_table(folder) as table:
        assert undecided(table.database) == []
        resumed = table.snapshot.game
        logged = {
            uid.removeprefix("page:")
            for (uid,) in table.database.rows("SELECT uid FROM entries WHERE id > 1")
        }
        certain = {uid for mine in acknowledged for uid in mine}
        assert certain
        assert certain <= logged <= certain | {uid for uid, _ in in_flight}
        assert resumed.recent[0].id == 1 + len(logged)
        assert resumed.status.awaited == game.status.awaited != ()
        for seat, mine in enumerate(acknowledged):
            taps = len(mine) + (in_flight[seat][0] in logged)
            assert resumed.status.tallies[seat]["credits"] == game.status.tallies[seat]["credits"] + taps % 2


def test_when_the_disk_takes_no_more_a_command_is_refused_and_works_later(folder, game):
    with Served(folder.path, *NO_CAMERA) as server:
        phone = Phone(server.join_url)
        phone.post("/seats", seat=0, take=True)
        no_limit = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (1, no_limit[1]))
        status, answer = phone.command(adjust(0), uid="tap")
        assert status == 507
        assert "nothing was saved" in answer["error"]
        assert "Amber" in phone.get("/play")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, no_limit)
        assert phone.command(adjust(0), uid="tap")[0] == 200
    with open_table(folder) as table:
        assert table.snapshot.game.status.changes_since(game.status) == {0: {"credits": 1}}


def test_a_second_server_is_refused_and_a_backup_can_be_made_beside_the_first(folder, game, tmp_path):
    def companion(*arguments, data=folder.path):
        return CliRunner().invoke(main, [*map(str, arguments), "--data", str(data)])

    backup = tmp_path / "my backup.zip"
    with Served(folder.path, *NO_CAMERA):
        second = companion("serve", "--host", "127.0.0.1", "--port", "0", *NO_CAMERA)
        assert (second.exit_code, second.stderr.count("\n")) == (1, 1)
        assert "already running" in second.stderr
        assert companion("backup", backup).exit_code == 0
        assert "exists" in companion("backup", backup).stderr
        assert "already running" in companion("restore", backup).stderr
    assert companion("restore", backup, data=tmp_path / "new").exit_code == 0
    with open_table(DataFolder(tmp_path / "new")) as table:
        assert table.snapshot.game.state == game.state


def test_a_large_upload_from_a_guest_is_refused_before_it_is_sent(folder):
    with Served(folder.path, *NO_CAMERA) as server:
        connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
        connection.request("POST", "/settings/restore", headers={"Content-Length": str(4 * 2**20)})
        assert connection.getresponse().status == 401
        connection.close()
        with pytest.raises(OSError, match="400"):  # the host's gets as far as being read
            Phone(server.host_url).open("/settings/restore", bytes(4 * 2**20), {"Content-Type": "x/y"})
