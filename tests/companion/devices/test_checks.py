import shutil
from types import SimpleNamespace

import pytest

from companion.devices.checks import check_computer, check_network, check_reader, check_storage
from hardware.computer import Computer
from hardware.errors import DeviceError


def said(findings):
    return {str(finding.topic): f"{finding.verdict}: {finding.detail}" for finding in findings}


@pytest.fixture
def computer(pi, monkeypatch):
    monkeypatch.setenv("PATH", pi.environment["PATH"])
    return Computer(pi.root)


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ("echo throttled=0x0", "good"),
        ("echo throttled=0x50005", "fault: The voltage"),
        ("echo throttled=0x10000", "fault: The voltage"),
        ("echo throttled=0x80000", "fault: The Pi has slowed"),
        ("exit 255", "note: vcgencmd"),
    ],
)
def test_throttling_now_or_earlier_is_told_apart(pi, computer, script, expected):
    pi.command("vcgencmd", script)
    assert said(check_computer(computer))["Power and heat"].startswith(expected)


@pytest.mark.parametrize(
    ("model", "least", "most", "expected"),
    [
        ("4 Model B", 200, 500, "note: Its clock"),
        ("4 Model B", 500, 500, "good"),
        ("3 Model B Plus", 250, 400, "note: Its clock"),
        ("Zero 2 W", 250, 400, "note: Its clock"),
        ("Zero 2 W", 250, 250, "good"),
        ("5 Model B", 500, 910, "good"),
    ],
)
def test_every_pi_before_the_5_needs_its_clock_pinned(pi, computer, model, least, most, expected):
    pi.write("proc/device-tree/model", f"Raspberry Pi {model}\0")
    pi.command("vcgencmd", f"case $2 in core_freq) echo $2={most} ;; *) echo $2={least} ;; esac")
    assert said(check_computer(computer))["SPI"].startswith(expected)


def test_another_computer_is_neither_judged_nor_switched_off(pi, computer):
    pi.write("proc/device-tree/model", "Some other computer\0")
    assert list(said(check_computer(computer))) == ["Raspberry Pi"]
    with pytest.raises(DeviceError):
        computer.power_off()
    assert not (pi.root / "systemctl-was-told").exists()


def test_a_damaged_database_is_reported_and_left_alone(folder):
    folder.database.write_text("not a database" * 100)
    assert "fault: table.db is damaged" in said([check_storage(folder)])["Storage"]
    assert folder.database.read_text() == "not a database" * 100


def test_a_nearly_full_disk_is_a_fault(folder, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=5_000_000))
    assert said([check_storage(folder)])["Storage"].startswith("fault: Only 5 MB")


def test_a_table_that_phones_cannot_reach_is_noted():
    assert check_network("http://127.0.0.1:8000").verdict == "note"


def test_a_runtime_that_crashes_is_a_finding_and_not_a_crash(folder, tmp_path, monkeypatch):
    (tmp_path / "onnxruntime.py").write_text("import os; os.kill(os.getpid(), 9)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert said(check_reader(folder))["Models"].startswith(
        "fault: They cannot be run (died with <Signals.SIGKILL"
    )
