import errno
import io
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_LZMA, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.devices.settings import CAMERA, CameraSettings
from companion.table.commands import Actor
from companion.table.errors import DamagedError, DataError
from companion.table.recovery import archive, backups, restore
from companion.table.recovery.archive import write_backup
from companion.table.recovery.backups import Sort, automatic_backups, keep_backup, kept_backups
from companion.table.recovery.opening import open_table
from companion.table.recovery.passwords import lacks_password, without_password
from companion.table.recovery.restore import restore_backup
from companion.table.settings import TABLE_SETTINGS, TableSettings
from companion.table.storage import losses
from companion.table.storage.codes import Codes, CodeStore
from companion.table.storage.database import Database
from companion.table.storage.documents import read_documents
from companion.table.storage.folder import DataFolder
from tests.companion.table.toy import Pick, Setup, Toy, roll
from tests.serving import eventually

HOST = Actor("Host")
PROFILE = (Path(__file__).parents[3] / "formats/1/dice.profile").read_bytes()
OTHER_PROFILE = PROFILE + b"other"


@pytest.fixture
def backup(table, folder, play, tmp_path):
    play(roll(1, 3, 4))
    table.documents.save(TABLE_SETTINGS, TableSettings(anyone_answers=True))
    folder.profile.write_bytes(OTHER_PROFILE)
    write_backup(folder, tmp_path / "backup.zip")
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
        assert restore_backup(table, elsewhere, source, "backup.zip").warnings == ()
        table.submit(Pick(seat=0, turn=1, face=4), HOST)
    with open_table(elsewhere) as table:
        assert table.snapshot.game.state.points == (4, 0)
        assert table.documents.load(TABLE_SETTINGS, TableSettings).anyone_answers
    assert elsewhere.profile.read_bytes() == PROFILE


def test_a_damaged_profile_in_a_backup_is_left_out_and_the_games_are_restored(table, folder, backup):
    restored = restore_backup(table, folder, repacked(backup, {"dice.profile": PROFILE[:-99]}), "mine.zip")
    assert "dice profile, which is damaged" in str(restored.warnings[0])
    assert (table.snapshot.game.state.dice, folder.profile.read_bytes()) == ((3, 4), OTHER_PROFILE)


def test_a_backup_with_a_newer_profile_is_refused(table, folder, backup):
    newer = repacked(io.BytesIO(PROFILE), {"profile.json": '{"version": 99}'}).getvalue()
    with pytest.raises(DataError, match=r"mine\.zip.*newer"):
        restore_backup(table, folder, repacked(backup, {"dice.profile": newer}), "mine.zip")
    assert (table.snapshot.game.state.dice, folder.profile.read_bytes()) == ((5, 6), OTHER_PROFILE)


def test_a_broken_zip_from_another_packer_is_refused(table, folder):
    with ZipFile(packed := io.BytesIO(), "w", ZIP_LZMA) as archive:
        archive.writestr("backup.json", '{"format": 1}')
    packed.getbuffer()[45:55] = b"\xff" * 10
    with pytest.raises(DataError, match="not a backup"):
        restore_backup(table, folder, packed, "mine.zip")


def disk_full(*arguments, **options):
    raise OSError(errno.ENOSPC, "No space left on device")


def test_a_restore_on_a_full_disk_says_so(table, folder, backup, monkeypatch):
    monkeypatch.setattr(restore, "TemporaryDirectory", disk_full)
    with pytest.raises(DataError, match="No space"):
        restore_backup(table, folder, backup, "mine.zip")


@pytest.mark.parametrize(
    "address",
    [
        "rtsp://admin:sesame@192.168.1.30/stream",
        "rtsp://admin:ses@me/@192.168.1.30/stream",
        "http://192.168.1.30/video?user=admin&pwd=sesame",
        "rtsp://192.168.1.30/user=admin&password=sesame&channel=1.sdp",
        "rtsp://192.168.1.30:7447/sesameK3yFr0mTheApp",
        "rtsp://192.168.1.30/admin/sesame/stream1",
        "http://192.168.1.30/video_sesame.mjpg",
        "http://192.168.1.30/video?pwd=open@sesame",
        "rtsp://admin:open@sesame/1@192.168.1.30/stream",
    ],
)
def test_no_backup_holds_a_cameras_password_and_only_another_table_asks_for_it(
    table, folder, tmp_path, address
):
    table.database.insert("documents", None, f"damaged:{CAMERA.name}", address)
    CAMERA.save(table.documents, CameraSettings(source=address, mains_hz=50))
    write_backup(folder, carried := tmp_path / "backup.zip")
    for path in (carried, keep_backup(table.database, folder)):
        with ZipFile(path) as packed:
            assert not any(
                b"admin" in (part := packed.read(name)) or b"sesame" in part for name in packed.namelist()
            )
    assert restore_backup(table, folder, carried, carried.name).warnings == ()
    assert CAMERA.load(table.documents).source == address
    with open_table(elsewhere := DataFolder(tmp_path / "elsewhere")) as other:
        [warning] = restore_backup(other, elsewhere, carried, carried.name).warnings
        settings = CAMERA.load(other.documents)
    assert ("password" in str(warning), "192.168.1.30" in settings.source, settings.mains_hz) == (
        True,
        True,
        50,
    )


def test_a_password_is_taken_out_of_the_backups_that_the_second_release_kept(folder, monkeypatch):
    with open_table(folder) as table, monkeypatch.context() as patch:
        table.start(Toy, Setup(), HOST)
        CAMERA.save(table.documents, CameraSettings(source="rtsp://admin:sesame@192.168.1.30/stream"))
        patch.setattr(archive, "without_password", str)
        patch.setattr(backups, "changes_held", lambda database: 0)
        old = keep_backup(table.database, folder, Sort.BEFORE_RESTORE)

    def holds_it():
        with ZipFile(old) as packed:
            return b"sesame" in packed.read("table.db"), old.stat().st_mtime_ns

    held, saved_at = holds_it()
    with open_table(folder) as table:
        assert (held, holds_it()) == (True, (False, saved_at))
        assert restore_backup(table, folder, old, old.name).warnings == ()
        assert len(table.past_games()) == 1


@given(
    st.sampled_from(["rtsp://me:{}@cam.local/live", "http://10.0.0.2/{}/video", "http://cam.local/video?{}"]),
    st.lists(st.sampled_from(["sesame", "video", "1", *":/?#@=&;._-"]), max_size=6),
    st.integers(0, 6),
)
def test_nothing_is_left_of_a_password_wherever_it_stands_and_whatever_it_holds(pattern, pieces, place):
    password = "".join([*pieces[:place], "sesame", *pieces[place:]])
    carried = without_password(CameraSettings(source=pattern.format(password)).model_dump_json())
    assert ("sesame" in carried, lacks_password(carried), without_password(carried)) == (False, True, carried)


@pytest.mark.parametrize("path", ["", "/", "/cam/video.mjpg", "/stream1", "/?action=stream"])
def test_a_cameras_address_that_holds_no_secret_is_carried_whole(table, folder, tmp_path, path):
    CAMERA.save(table.documents, settings := CameraSettings(source=f"http://traycameraupstairs:8080{path}"))
    write_backup(folder, carried := tmp_path / "backup.zip")
    with open_table(elsewhere := DataFolder(tmp_path / "elsewhere")) as other:
        assert restore_backup(other, elsewhere, carried, carried.name).warnings == ()
        assert CAMERA.load(other.documents) == settings


def test_a_restore_can_itself_be_taken_back(table, folder, backup):
    replaced = restore_backup(table, folder, backup, "backup.zip").replaced
    assert table.snapshot.game.state.dice == (3, 4)
    restore_backup(table, folder, replaced, replaced.name)
    assert table.snapshot.game.state.dice == (5, 6)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"backup.json": '{"format": 3}'}, "newer"),
        ({"backup.json": "[]"}, "not a backup"),
        ({"backup.json": None}, "not a backup"),
        ({"table.db": None}, "not a backup"),
        ({"games/1.db": None}, "not a backup"),
        ({"table.db": b""}, "empty"),
        ({"table.db": b"not SQLite" * 100}, "damaged"),
        ({"padding": bytes(2**21)}, "too large"),
    ],
)
def test_a_bad_backup_is_named_and_changes_nothing(table, folder, backup, monkeypatch, changes, cause):
    monkeypatch.setattr(archive, "LARGEST_UNPACKED", 2**20)
    with pytest.raises(DataError, match=rf"mine\.zip.*{cause}"):
        restore_backup(table, folder, repacked(backup, changes), "mine.zip")
    assert table.past_game(1).state.dice == (5, 6)


@settings(max_examples=40)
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
    assert kept_backups(folder) == made[:1:-1]


def test_the_end_of_a_game_is_backed_up(table, folder):
    with automatic_backups(table, folder):
        table.start(Toy, Setup(goal=6), HOST)
        table.submit(roll(1, 6, 6), HOST)
        table.submit(Pick(seat=0, turn=1, face=6), HOST)
        assert eventually(lambda: kept_backups(folder))


@pytest.fixture
def many_games(table, play):
    for face in range(1, 7):
        table.start(Toy, Setup(), HOST)
        play(roll(1, face, face))


def dice_of_every_game(table):
    return [table.past_game(number).state.dice for number, _, _ in table.past_games()]


def test_old_games_are_written_once_and_every_backup_restores_them(table, folder, play, many_games):
    before, first = dice_of_every_game(table), keep_backup(table.database, folder)
    shelf = {path: path.stat().st_ino for path in folder.shelf.iterdir()}
    play(roll(2, 1, 2))
    keep_backup(table.database, folder)
    assert {path: path.stat().st_ino for path in folder.shelf.iterdir()} == shelf != {}
    assert restore_backup(table, folder, first, first.name).warnings == ()
    assert dice_of_every_game(table) == before


def test_a_shelved_game_is_written_again_when_it_changes_or_is_damaged(table, folder, play, many_games):
    keep_backup(table.database, folder)
    for path in folder.shelf.glob("3-*"):
        path.write_bytes(b"rotten")
    table.resume(2)
    play(roll(2, 4, 5))
    table.start(Toy, Setup(), HOST)
    before = dice_of_every_game(table)
    newest = [keep_backup(table.database, folder) for _ in range(3)][-1]
    assert sorted(path.name[0] for path in folder.shelf.iterdir()) == list("12345")
    assert restore_backup(table, folder, newest, newest.name).warnings == ()
    assert dice_of_every_game(table) == before


def test_a_profile_is_written_once_and_again_if_that_copy_is_damaged(table, folder, tmp_path):
    folder.profile.write_bytes(PROFILE)
    keep_backup(table.database, folder)
    [shelved] = folder.shelf.iterdir()
    shelved.write_bytes(PROFILE[:-1000])
    newest = keep_backup(table.database, folder)
    assert (list(folder.shelf.iterdir()), newest.stat().st_size < len(PROFILE)) == ([shelved], True)
    folder.profile.unlink()
    alone = Path(shutil.copy(newest, tmp_path))
    [warning] = restore_backup(table, folder, alone, alone.name).warnings
    assert "except for its dice profile" in str(warning)
    assert restore_backup(table, folder, newest, newest.name).warnings == ()
    assert folder.profile.read_bytes() == PROFILE


def test_an_automatic_backup_carried_off_alone_names_the_games_that_it_lacks(
    table, folder, many_games, tmp_path
):
    alone = Path(shutil.copy(keep_backup(table.database, folder), tmp_path))
    with open_table(elsewhere := DataFolder(tmp_path / "elsewhere")) as other:
        warnings = restore_backup(other, elsewhere, alone, alone.name).warnings
        assert [warning.values["game"] for warning in warnings] == list("1234")
        assert dice_of_every_game(other) == [(6, 6), (5, 5), (4, 4)]


class PowerCutError(BaseException):
    pass


@pytest.mark.parametrize("committed", [False, True])
def test_a_restore_that_is_cut_short_has_happened_whole_or_not_at_all(
    backup, tmp_path, monkeypatch, committed
):
    def cut(*arguments):
        raise PowerCutError

    with open_table(folder := DataFolder(tmp_path / "elsewhere")) as table, monkeypatch.context() as patch:
        folder.profile.write_bytes(OTHER_PROFILE)
        patch.setattr(restore, "finish_restore", cut)
        if not committed:
            patch.setattr(Database, "overwrite_with", cut)
        with pytest.raises(PowerCutError):
            restore_backup(table, folder, repacked(backup, {"dice.profile": PROFILE}), "mine.zip")
    with open_table(folder) as table:
        found = (len(table.past_games()), folder.profile.read_bytes())
        assert found == ((1, PROFILE) if committed else (0, OTHER_PROFILE))
        assert (list(folder.path.glob(".*")), losses.undecided(table.database)) == ([], [])


def test_files_that_windows_holds_for_a_moment_are_still_restored_and_set_aside(
    table, folder, backup, briefly_held_files
):
    restore_backup(table, folder, repacked(backup, {"dice.profile": PROFILE}), "mine.zip")
    retired = backups.retire_profile(folder, folder.profile)
    assert (backups.set_aside(folder, retired) / retired.name).read_bytes() == PROFILE


def test_restores_at_the_same_time_take_turns(table, folder, backup):
    with ThreadPoolExecutor() as pool:
        restored = list(pool.map(lambda _: restore_backup(table, folder, backup, "mine.zip"), range(3)))
    assert {each.replaced for each in restored} == set(kept_backups(folder, Sort.BEFORE_RESTORE))
    assert table.snapshot.game.state.dice == (3, 4)


@pytest.mark.parametrize("files", ["table.db", "table.db table.db-wal", "table.db table.db-wal table.db-shm"])
def test_a_backup_and_an_export_write_nothing_in_the_data_folder(table, folder, backup, tmp_path, files):
    if files == "table.db":
        table.database.close()
    card = DataFolder(tmp_path / "card")
    card.create()
    for name in files.split():
        shutil.copy(folder.path / name, card.path)
    untouched = card.path.stat().st_mtime_ns, card.database.read_bytes()
    write_backup(card, tmp_path / "rescued.zip")
    with read_documents(card.path) as documents:
        assert documents.load(TABLE_SETTINGS, TableSettings).anyone_answers
    assert (card.path.stat().st_mtime_ns, card.database.read_bytes()) == untouched
    with open_table(card) as other:
        restore_backup(other, card, tmp_path / "rescued.zip", "rescued.zip")
        assert other.snapshot.game.state.dice == (5, 6)


def test_a_first_start_on_a_full_disk_is_not_damage_next_time(folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", disk_full)
        with pytest.raises(DataError, match="No space"), open_table(folder):
            pass
    with open_table(folder) as table:
        assert losses.undecided(table.database) == []


def test_codes_renewed_at_once_are_the_ones_in_the_file(folder):
    store = CodeStore(folder.codes)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: store.renew(everyone=number % 2 == 0), range(40)))
    assert store.current == Codes.load(folder.codes)


def test_what_a_power_cut_left_half_written_is_removed(folder):
    with open_table(folder) as table:
        kept = keep_backup(table.database, folder)
    left = (
        ".backup-x/table.db",
        ".saving-x/profile",
        ".restored-x",
        ".dice.profile.x",
        "backups/.automatic-000002.zip.x",
    )
    for name in (*left, "backups/games/.1-2-3.zip.x"):
        (folder.path / name).parent.mkdir(exist_ok=True)
        (folder.path / name).touch()
    with open_table(folder):
        assert (list(folder.path.rglob(".*")), kept.exists()) == ([], True)


def test_newer_data_is_refused_untouched(folder):
    with open_table(folder) as table:
        table.start(Toy, Setup(), HOST)
    with closing(sqlite3.connect(folder.database, isolation_level=None)) as newer:
        newer.execute("PRAGMA user_version = 4")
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
