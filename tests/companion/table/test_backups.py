import errno
import io
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_LZMA, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.table.commands import Actor
from companion.table.errors import DamagedError, DataError
from companion.table.settings import TABLE_SETTINGS, TableSettings
from companion.table.storage import backups
from companion.table.storage.backups import keep_backup, kept_backups, restore_backup, write_backup
from companion.table.storage.codes import Codes
from companion.table.storage.folder import DataFolder
from companion.table.storage.recovery import RECOVERY, Recovery, automatic_backups, open_table
from tests.companion.table.toy import Pick, Setup, Toy, roll
from tests.serving import eventually

HOST = Actor("Host")
PROFILE = (Path(__file__).parents[2] / "formats/1/dice.profile").read_bytes()


@pytest.fixture
def backup(table, folder, play, tmp_path):
    play(roll(1, 3, 4))
    table.documents.save(TABLE_SETTINGS, TableSettings(anyone_answers=True))
    folder.profile.write_bytes(b"profile")
    write_backup(table.database, folder, tmp_path / "backup.zip")
    play(roll(2, 5, 6))
    return tmp_path / "backup.zip"


def repacked(backup, changes):
    with ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changes
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in members.items():
            if content is not None:
                archive.writestr(name, content)
    return packed


def test_a_backup_carries_games_settings_and_profile_to_another_table(backup, tmp_path):
    elsewhere = DataFolder(tmp_path / "elsewhere")
    with open_table(elsewhere) as table:
        source = repacked(backup, {"dice.profile": PROFILE})
        assert restore_backup(table, elsewhere, source, "backup.zip").warning is None
        table.submit(Pick(seat=0, turn=1, face=4), HOST)
    with open_table(elsewhere) as table:
        assert table.snapshot.game.state.points == (4, 0)
        assert table.documents.load(TABLE_SETTINGS, TableSettings).anyone_answers
    assert elsewhere.profile.read_bytes() == PROFILE


def test_a_damaged_profile_in_a_backup_is_left_out_and_the_games_are_restored(table, folder, backup):
    restored = restore_backup(table, folder, repacked(backup, {"dice.profile": PROFILE[:-99]}), "mine.zip")
    assert "dice profile, which is damaged" in str(restored.warning)
    assert (table.snapshot.game.state.dice, folder.profile.read_bytes()) == ((3, 4), b"profile")


def test_a_backup_with_a_newer_profile_is_refused(table, folder, backup):
    newer = repacked(io.BytesIO(PROFILE), {"profile.json": '{"version": 2}'}).getvalue()
    with pytest.raises(DataError, match=r"mine\.zip.*newer"):
        restore_backup(table, folder, repacked(backup, {"dice.profile": newer}), "mine.zip")
    assert (table.snapshot.game.state.dice, folder.profile.read_bytes()) == ((5, 6), b"profile")


def test_a_broken_zip_from_another_packer_is_refused(table, folder):
    with ZipFile(packed := io.BytesIO(), "w", ZIP_LZMA) as archive:
        archive.writestr("backup.json", '{"format": 1}')
    packed.getbuffer()[45:55] = b"\xff" * 10
    with pytest.raises(DataError, match="not a backup"):
        restore_backup(table, folder, packed, "mine.zip")


def disk_full(*arguments, **options):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_restore_on_a_full_disk_says_so(table, folder, backup, monkeypatch):
    monkeypatch.setattr(backups, "TemporaryDirectory", disk_full)
    with pytest.raises(DataError, match="No space"):
        restore_backup(table, folder, backup, "mine.zip")


def test_a_restore_can_itself_be_taken_back(table, folder, backup):
    replaced = restore_backup(table, folder, backup, "backup.zip").replaced
    assert table.snapshot.game.state.dice == (3, 4)
    restore_backup(table, folder, replaced, replaced.name)
    assert table.snapshot.game.state.dice == (5, 6)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"backup.json": '{"format": 2}'}, "newer"),
        ({"backup.json": "[]"}, "not a backup"),
        ({"backup.json": None}, "not a backup"),
        ({"table.db": None}, "not a backup"),
        ({"table.db": b""}, "empty"),
        ({"table.db": b"not SQLite" * 100}, "damaged"),
        ({"padding": bytes(2**21)}, "too large"),
    ],
)
def test_a_bad_backup_is_named_and_changes_nothing(table, folder, backup, monkeypatch, changes, cause):
    monkeypatch.setattr(backups, "LARGEST_UNPACKED", 2**20)
    with pytest.raises(DataError, match=rf"mine\.zip.*{cause}"):
        restore_backup(table, folder, repacked(backup, changes), "mine.zip")
    assert table.past_game(1).state.dice == (5, 6)


@given(st.data())
def test_a_mangled_backup_restores_whole_or_not_at_all(table, folder, backup, data):
    content = bytearray(backup.read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    before = table.snapshot.game.state
    try:
        restore_backup(table, folder, io.BytesIO(content[: data.draw(st.sampled_from([None, -9]))]), "b.zip")
    except DataError:
        assert table.past_game(1).state == before
    else:
        assert table.past_game(1).state.dice == (3, 4)


def test_only_the_last_few_automatic_backups_are_kept(table, folder):
    made = [keep_backup(table.database, folder) for _ in range(5)]
    assert kept_backups(folder) == made[-3:]


def test_the_end_of_a_game_is_backed_up(table, folder):
    with automatic_backups(table, folder):
        table.start(Toy, Setup(goal=6), HOST)
        table.submit(roll(1, 6, 6), HOST)
        table.submit(Pick(seat=0, turn=1, face=6), HOST)
        assert eventually(lambda: kept_backups(folder))


@pytest.mark.parametrize("offset", [0, 4096], ids=["header", "pages"])
def test_a_damaged_database_is_set_aside_and_the_last_backup_offered(folder, offset):
    with open_table(folder) as table:
        table.start(Toy, Setup(), HOST)
        table.submit(roll(1, 3, 4), HOST)
        keep_backup(table.database, folder)
    with folder.database.open("r+b") as file:
        file.seek(offset)
        file.write(b"\xff" * 9000)
    damaged = folder.database.read_bytes()
    with open_table(folder) as table:
        recovery = table.documents.load(RECOVERY, Recovery)
        assert Path(recovery.set_aside, "table.db").read_bytes() == damaged
        restore_backup(table, folder, Path(recovery.backup), "backup")
        assert table.snapshot.game.state.dice == (3, 4)


def test_an_emptied_database_counts_as_damaged_and_the_backup_is_offered_with_no_room_to_copy_it(
    folder, monkeypatch
):
    with open_table(folder) as table:
        saved = keep_backup(table.database, folder).read_bytes()
    folder.database.write_bytes(b"")
    monkeypatch.setattr("shutil.copy", disk_full)
    with open_table(folder) as table:
        offered = Path(table.documents.load(RECOVERY, Recovery).backup)
    assert (offered.parent.name, offered.read_bytes()) == ("damaged-1", saved)


def test_what_a_power_cut_left_half_written_is_removed(folder):
    with open_table(folder) as table:
        kept = keep_backup(table.database, folder)
    for name in (".backup-x/table.db", ".saving-x/profile", "backups/.automatic-000002.zip.x"):
        (folder.path / name).parent.mkdir(exist_ok=True)
        (folder.path / name).touch()
    with open_table(folder):
        assert (list(folder.path.rglob(".*")), kept.exists()) == ([], True)


@pytest.mark.parametrize("upgrade", ["PRAGMA user_version = 3"])
def test_newer_data_is_refused_untouched(folder, upgrade):
    with open_table(folder) as table:
        table.start(Toy, Setup(), HOST)
    with closing(sqlite3.connect(folder.database, isolation_level=None)) as newer:
        newer.execute(upgrade)
    before = folder.database.read_bytes()
    with pytest.raises(DataError, match="newer"), open_table(folder):
        pass
    assert folder.database.read_bytes() == before


def test_a_second_table_on_the_same_data_is_refused(folder):
    with open_table(folder), pytest.raises(DataError, match="already running"), open_table(folder):
        pass


def test_codes_last_and_a_bad_file_of_them_is_left_alone(folder):
    assert Codes.load(folder.codes) == Codes.load(folder.codes)
    assert folder.codes.stat().st_mode & 0o077 == 0
    for content, error in (('{"format": 2}', "newer"), ("{", "Delete it")):
        folder.codes.write_text(content)
        with pytest.raises((DataError, DamagedError), match=error):
            Codes.load(folder.codes)
        assert folder.codes.read_text() == content
