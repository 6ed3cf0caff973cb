"""An evening on Windows, in the default data folder of a user called José. `.ci/windows` runs it."""

import ctypes
import json
import shutil
import sqlite3
import subprocess
from contextlib import closing, contextmanager
from ctypes import wintypes
from pathlib import Path

import pytest

from companion.bench.phone import Phone
from companion.table.storage.folder import default_data_path
from hardware.cameras import find_webcams
from models.scenes.tray import TrayRenderer, scatter
from tests.serving import COMPANION, Served, eventually
from tests.systems.game import game_in
from vision.images import encode

CTRL_C, CLOSED_WINDOW = 0, 2
_ALL_ACCESS = 0x1FFFFF
_STARTER = Path(__file__).parents[2] / "Start on Windows.bat"
_kernel = ctypes.windll.kernel32
_kernel.OpenProcess.restype = _kernel.CreateRemoteThread.restype = wintypes.HANDLE


class _ProcessEntry(ctypes.Structure):
    _fields_ = [
        *((name, wintypes.DWORD) for name in ("size", "usage", "pid")),
        ("heap", ctypes.c_void_p),
        *((name, wintypes.DWORD) for name in ("module", "threads", "parent", "priority", "flags")),
        ("name", ctypes.c_char * 260),
    ]


def pythons_under(pid):
    """Eldest first. An environment's python.exe only launches the real one, so each counts twice."""
    entry, parents = _ProcessEntry(ctypes.sizeof(_ProcessEntry)), {}
    listing = _kernel.CreateToolhelp32Snapshot(2, 0)
    more = _kernel.Process32First(listing, ctypes.byref(entry))
    while more:
        if entry.name.startswith(b"python"):
            parents[entry.pid] = entry.parent
        more = _kernel.Process32Next(listing, ctypes.byref(entry))
    family = [pid]
    for member in family:
        family += [child for child, parent in parents.items() if parent == member]
    return family[1:]


def handle(pid):
    return wintypes.HANDLE(_kernel.OpenProcess(_ALL_ACCESS, False, pid))


def has_ended(process):
    return _kernel.WaitForSingleObject(process, 60_000) == 0


def console_event(pid, event):
    """As a console delivers one: by starting a thread in the process."""
    routine = ctypes.windll.kernelbase.CtrlRoutine
    assert _kernel.CreateRemoteThread(handle(pid), None, 0, routine, ctypes.c_void_p(event), 0, None)


def companion(*arguments):
    return subprocess.run([*COMPANION, *arguments], capture_output=True, encoding="utf-8")


def photo(path, kind, faces):
    part = path.with_name("photo.part")
    part.write_bytes(encode(TrayRenderer().draw(scatter([(kind, face) for face in faces], 3)), ".png"))
    part.replace(path)


@pytest.fixture
def data():
    assert "José" in str(default_data_path())
    shutil.rmtree(default_data_path(), ignore_errors=True)
    return default_data_path()


@pytest.fixture
def photos(tmp_path):
    (tmp_path / "fotos año").mkdir()
    return tmp_path / "fotos año"


@contextmanager
def watching(data, photos):
    """The table, its real process, and handles on its camera's."""
    with Served(data, "--camera", photos) as served:
        host = Phone(served.host_url)
        eventually(lambda: "Watching the tray" in host.get("/settings/camera/finding"), 180)
        table, *camera = pythons_under(served.process.pid)
        assert camera
        yield served, table, [handle(pid) for pid in camera]


def entries(data):
    with closing(sqlite3.connect(data / "table.db")) as database:
        return database.execute("SELECT count(*) FROM entries").fetchone()


def test_read(photos):
    photo(photos / "José.png", "d6", "146")
    reading = json.loads(companion("read", "--json", photos / "José.png").stdout)
    assert sorted(die["face"] for die in reading["dice"]) == ["1", "4", "6"]


def test_a_throw_pays_and_outlasts_a_kill_a_backup_and_a_restore(data, photos, tmp_path):
    before = game_in(data)
    with watching(data, photos) as (_, table, camera):
        second = companion("serve", "--host", "127.0.0.1", "--port", "0")
        assert (second.returncode, second.stderr.count(f"already running on {data}")) == (1, 1)
        count = entries(data)
        photo(photos / "1.png", "blue", "25")
        eventually(lambda: entries(data) > count, 180)
        _kernel.TerminateProcess(handle(table), 1)
        assert all(map(has_ended, camera))
    with Served(data) as served:
        assert "José" in Phone(served.join_url).get("/screen")
        assert companion("backup", tmp_path / "copia ñ.zip").returncode == 0
    after = game_in(data)
    assert (after["dice"], after["tallies"] != before["tallies"]) == (["2", "5"], True)
    assert companion("restore", tmp_path / "copia ñ.zip", "--data", tmp_path / "otra mesa").returncode == 0
    assert game_in(tmp_path / "otra mesa") == after


@pytest.mark.parametrize("event", [CTRL_C, CLOSED_WINDOW], ids=["ctrl-c", "closed-window"])
def test_it_stops_cleanly(data, photos, event):
    game_in(data)
    with watching(data, photos) as (served, table, camera):
        eventually((data / ".devices.json").exists)
        console_event(table, event)
        assert served.process.wait(60) == 0
        assert all(map(has_ended, camera))
    assert [name for name in ("table.db-wal", ".devices.json") if (data / name).exists()] == []


def test_the_hosts_pages_and_the_check_up_work_and_scripts_keep_their_type(data):
    wrong_type = r"HKCR\.js", "/v", "Content Type", "/d", "text/plain", "/f"
    subprocess.run(["reg", "add", *wrong_type], check=True)
    with Served(data) as served:
        host = Phone(served.host_url)
        assert "Windows Firewall" in host.get("/")
        assert "Which camera looks at the dice?" in host.get("/new")
        assert "read a drawn throw correctly" in host.get("/settings/doctor/findings")
        with host.open("/settings/doctor/report") as report, host.open("/static/actions.js") as script:
            assert (report.read(2), script.headers.get_content_type()) == (b"PK", "text/javascript")


def test_directshow_is_asked_for_webcams(monkeypatch):
    answers, ask = [], subprocess.check_output
    monkeypatch.setattr(
        subprocess, "check_output", lambda *a, **k: answers.append(ask(*a, **k)) or answers[-1]
    )
    assert (find_webcams(), answers) == ([], [b"[]\r\n"])


def test_the_starter_says_when_python_is_missing(monkeypatch):
    monkeypatch.setenv("PATH", r"C:\windows\system32")
    done = subprocess.run(["cmd", "/c", "call", _STARTER], input=b"\n", capture_output=True)
    assert (done.returncode, b"python.org" in done.stdout) == (1, True)
