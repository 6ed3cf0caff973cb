"""Damage is noticed, contained and said."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from companion.table.commands import Actor
from companion.table.errors import DataError
from companion.table.recovery.backups import keep_backup, kept_backups
from companion.table.recovery.mending import carry_on, mend, newest_good_backup
from companion.table.recovery.opening import open_table
from companion.table.settings import TABLE_SETTINGS, TableSettings
from companion.table.storage.folder import DataFolder
from companion.table.storage.losses import Loss, Lost, undecided
from tests.companion.table.toy import Setup, Toy, roll

HOST = Actor("Host")
SAMPLES = Path(__file__).parents[3] / "formats/1"
BACKED_UP, PLAYED = 4, 8
"""Turns of the last game."""


def contents(table, folder):
    games = [table.past_game(number) for number, _, _ in table.past_games()]
    logs = {game.id: game.log.latest(100)[::-1] for game in games}
    states = {game.id: [game.log.state(entry.id) for entry in logs[game.id] if entry.move] for game in games}
    return {
        "logs": logs,
        "states": states,
        "settings": table.documents.load(TABLE_SETTINGS, TableSettings),
        "playing": table.snapshot.game and table.snapshot.game.id,
        "profile": folder.profile.exists(),
    }


@pytest.fixture
def crashed(tmp_path):
    """A data folder as a power cut leaves it, what its two backups hold, and what it holds."""
    running = DataFolder(tmp_path / "running")
    with open_table(running) as table:
        shutil.copy(SAMPLES / "dice.profile", running.path)
        table.documents.save(TABLE_SETTINGS, TableSettings(anyone_answers=True))
        for face in range(1, 6):
            table.start(Toy, Setup(), HOST)
            table.submit(roll(1, face, face), HOST)
    with open_table(running) as table:
        for turn in range(2, PLAYED + 1):
            table.submit(roll(turn, 1, 2), HOST)
            if turn == BACKED_UP:
                keep_backup(table.database, running)
                keep_backup(table.database, running)
                backed_up = contents(table, running)
        return (
            DataFolder(shutil.copytree(running.path, tmp_path / "data")),
            backed_up,
            contents(table, running),
        )


def flip(path, offset, mask=0xFF):
    content = bytearray(path.read_bytes())
    content[offset] ^= mask
    path.write_bytes(content)


def execute(folder, sql):
    with closing(sqlite3.connect(folder.database, isolation_level=None)) as connection:
        connection.execute(sql)


def kinds(table):
    return [loss.kind for loss in undecided(table.database)]


@pytest.mark.parametrize("trials", [40, pytest.param(2000, marks=pytest.mark.slow)])
def test_after_any_flipped_bytes_the_table_is_whole_or_says_so_and_mends(crashed, tmp_path, trials):
    original, backed_up, whole = crashed
    rng, noticed = Random(0), 0
    for _ in range(trials):
        shutil.rmtree(tmp_path / "flipped", ignore_errors=True)
        folder = DataFolder(shutil.copytree(original.path, tmp_path / "flipped"))
        others = [folder.profile, Path(f"{folder.database}-wal"), kept_backups(folder)[0]]
        for path in rng.sample([folder.database, folder.database, *others], rng.randint(1, 3)):
            used = [offset for offset, byte in enumerate(path.read_bytes()) if byte or offset % 20 == 0]
            for offset in rng.sample(used, rng.choice([1, 1, 8])):
                flip(path, offset, rng.randrange(1, 256))
        try:
            with open_table(folder) as table:
                if not undecided(table.database):
                    assert contents(table, folder) == whole
                    continue
                noticed += 1
                assert newest_good_backup(folder)
                mend(table, folder)
                mended = contents(table, folder)
        except DataError as error:
            assert "newer" in str(error)  # noqa: PT017 (a flip in the format's number)
            continue
        last = mended["logs"].pop(5)
        assert len(last) >= len(backed_up["logs"][5])
        assert last == whole["logs"][5][: len(last)]
        assert mended["logs"] == {game: whole["logs"][game] for game in range(1, 5)}
        for part in ("settings", "playing", "profile"):
            assert mended[part] == whole[part], part
    assert noticed >= trials / 2


@pytest.mark.parametrize("offset", [60, 61, 62])
def test_a_flipped_byte_above_the_formats_number_is_damage_that_costs_nothing(folder, offset):
    with open_table(folder) as table:
        table.start(Toy, Setup(), HOST)
        whole = contents(table, folder)
    flip(folder.database, offset, 0x10)
    with open_table(folder) as table:
        assert (kinds(table), contents(table, folder)) == ([Lost.DATABASE], whole)


def test_a_log_that_has_gone_backwards_is_noticed(crashed):
    folder, _, _ = crashed
    flip(Path(f"{folder.database}-wal"), 100)
    with open_table(folder) as table:
        assert (table.snapshot.game.status.turn, kinds(table)) == (1, [Lost.CHANGES])
        assert "gone back in time" in str(undecided(table.database)[0].message)
        mend(table, folder)
        assert (table.snapshot.game.status.turn, kinds(table)) == (BACKED_UP, [])


def test_a_damaged_high_water_mark_raises_no_alarm(crashed):
    folder, _, whole = crashed
    folder.progress.write_bytes(folder.progress.read_bytes().replace(b" ", b"9", 18))
    with open_table(folder) as table:
        assert (kinds(table), contents(table, folder)) == ([], whole)


def test_play_that_went_another_way_meanwhile_is_kept_beside_the_backups(crashed):
    folder, _, _ = crashed
    flip(Path(f"{folder.database}-wal"), 100)
    with open_table(folder) as table:
        table.submit(roll(2, 6, 6), HOST)
        mend(table, folder)
        assert (table.snapshot.game.state.dice, table.past_game(6).status.turn) == ((6, 6), BACKED_UP)


def test_one_damaged_game_takes_no_other_with_it_and_the_file_is_kept(crashed):
    folder, _, whole = crashed
    execute(folder, "UPDATE games SET config = x'00' WHERE id = 2")
    damaged = folder.database.read_bytes()
    with open_table(folder) as table:
        assert set(contents(table, folder)["logs"]) == {1, 3, 4, 5}
        aside, lost = undecided(table.database)
        assert (lost, Path(aside.name, "table.db").read_bytes()) == (Loss(Lost.GAME, "2"), damaged)
        mend(table, folder)
        assert contents(table, folder) == whole


@pytest.mark.parametrize("fault", ["deleted", "emptied", "overwritten"])
def test_with_the_database_gone_and_the_newest_backup_damaged_an_older_one_serves(crashed, fault):
    folder, backed_up, _ = crashed
    for path in folder.path.glob("table.db*"):
        path.unlink()
    if fault != "deleted":
        folder.database.write_bytes(b"" if fault == "emptied" else b"\xff" * 9000)
    newest, older = kept_backups(folder)
    flip(newest, 200)
    with open_table(folder) as table:
        assert (Lost.EVERYTHING in kinds(table), newest_good_backup(folder)) == (True, older)
        mend(table, folder)
        assert contents(table, folder) == backed_up


def test_no_backup_is_dropped_while_it_holds_the_only_copy_even_if_the_host_carries_on(crashed):
    folder, backed_up, _ = crashed
    good = kept_backups(folder)
    for path in folder.path.glob("table.db*"):
        path.unlink()
    with open_table(folder) as table:
        carry_on(table, folder)
        newer = [keep_backup(table.database, folder) for _ in range(5)]
        assert kept_backups(folder) == [*newer[:1:-1], *good]
        mend(table, folder)
        assert (contents(table, folder), len(kept_backups(folder))) == (backed_up, 3)


def test_a_document_of_the_wrong_shape_holds_nothing_up_and_comes_back_from_a_backup(crashed):
    folder, _, _ = crashed
    with open_table(folder) as table:
        table.database.insert("documents", None, TABLE_SETTINGS, '{"anyone_answers": [1]}', replace=True)
        keep_backup(table.database, folder)
        assert table.documents.load(TABLE_SETTINGS, TableSettings) == TableSettings()
        assert undecided(table.database) == [Loss(Lost.DOCUMENT, TABLE_SETTINGS)]
        assert mend(table, folder) == []
        assert table.documents.load(TABLE_SETTINGS, TableSettings).anyone_answers


@pytest.mark.parametrize(
    ("damage", "lost", "games"),
    [
        ("UPDATE documents SET body = '{' WHERE name = 'table'", Loss(Lost.DOCUMENT, "table"), 4),
        ("UPDATE games SET summary = 'x' WHERE id = 2", Loss(Lost.GAME, "2"), 3),
        ("UPDATE entries SET state = x'00' WHERE game = 4", Loss(Lost.GAME, "4"), 4),
    ],
)
def test_damage_from_before_the_upgrade_is_contained_too(folder, damage, lost, games):
    shutil.copy(SAMPLES / "table.db", folder.path)
    execute(folder, damage)
    with open_table(folder) as table:
        assert (lost in undecided(table.database), len(table.past_games())) == (True, games)
        assert table.past_game(1).status.winners == (1,)
