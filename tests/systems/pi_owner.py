"""What an owner does over three boots of the machine that `.ci/boot` builds. It runs there, as root."""

import json
import shutil
import sqlite3
import subprocess
import time
import traceback
from contextlib import closing, suppress
from pathlib import Path
from urllib.request import HTTPCookieProcessor, Request, build_opener

HERE = Path("/check")
DATA = Path("/home/owner/.local/share/proxima-companion")
SERVICE = "proxima-companion"
TABLE = "http://127.0.0.1:8000"
_PATIENCE = 900
_host = build_opener(HTTPCookieProcessor())


def sh(command):
    done = subprocess.run(command, shell=True, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, f"{command}\n{done.stdout[-3000:]}"
    return done.stdout.strip()


def as_owner(command):
    return sh(f"runuser -u owner -- env --chdir=/home/owner {command}")


def shown(what):
    print(f"ok: {what}", flush=True)


def eventually(condition):
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        with suppress(OSError):
            if condition():
                return
        time.sleep(2)
    raise AssertionError("it never happened")


def ask(path, **body):
    data = json.dumps(body).encode() if body else None
    with _host.open(Request(TABLE + path, data, {"Content-Type": "application/json"}), timeout=120) as answer:
        return answer.read().decode()


def wait_for_the_camera():
    eventually(lambda: ask("/health"))
    ask(f"/join/{json.loads((HERE / 'codes.json').read_text())['host']}")
    eventually(lambda: "Watching the tray" in ask("/settings/camera/finding"))


def game():
    sh(f"systemctl stop {SERVICE}")
    assert sh(f"systemctl show --value -p Result {SERVICE}") == "success"
    return json.loads(as_owner(f"/opt/{SERVICE}/current/bin/python {HERE}/game.py {DATA}"))


def show(scene):
    sh(f"ln -sfn {scene}.npy {HERE}/scene.npy")


def throw(scene):
    def entries():
        with closing(sqlite3.connect(DATA / "table.db")) as database:
            return database.execute("SELECT count(*) FROM entries").fetchone()

    time.sleep(10)  # dice that lie in the first still picture are no throw
    before = entries()
    show(scene)
    eventually(lambda: entries() > before)
    show("empty")


def first_boot():
    as_owner(f"sudo {HERE}/release/install/install.sh")
    shutil.copy(DATA / "codes.json", HERE)
    (HERE / "game.json").write_text(json.dumps(game()))
    shown("the last release installs, and a game is set up")


def second_boot():
    wait_for_the_camera()
    throw("2-5")
    before = game()
    assert before["dice"] == ["2", "5"]
    assert before["tallies"] != json.loads((HERE / "game.json").read_text())["tallies"]
    (HERE / "game.json").write_text(json.dumps(before))
    shown("it starts at boot, and a throw pays")

    sh(f"systemctl start {SERVICE}")
    as_owner(f"sudo {HERE}/checkout/install/install.sh")
    assert sh(f"readlink /opt/{SERVICE}/current") == "b"
    wait_for_the_camera()
    assert game() == before
    shown("the upgrade keeps the game and the host's code")
    as_owner(f"sudo {HERE}/checkout/install/install.sh --hotspot --country GB")


def third_boot():
    sh("ip netns add phone && iw phy $(cat /sys/class/net/wlan1/phy80211/name) set netns name phone")
    wait_for_the_camera()
    pid = sh(f"systemctl show --value -p MainPID {SERVICE}")
    assert sh(f"ps -o user= {pid}") == "owner"
    sandboxed = f"nsenter --mount --target {pid} runuser -u owner --"
    sh(f"{sandboxed} touch {DATA}/written")
    assert "Read-only" in sh(f"! {sandboxed} touch /home/owner/written")
    sh(f"pkcheck --process {pid} --action-id org.freedesktop.login1.power-off")
    shown("the service runs as the owner, writes its data but not the home folder, and may power off")

    throw("3-6")
    shown("the Pi camera opened by itself")
    ask("/settings/camera", source="0")
    time.sleep(5)
    eventually(lambda: "Watching the tray" in ask("/settings/camera/finding"))
    assert "/dev/video0" in sh(f"for child in $(pgrep -P {pid}); do ls -l /proc/$child/fd; done")
    ask("/settings/camera", source="none")
    shown("a Video4Linux webcam opens inside the sandbox")

    join_the_hotspot()
    assert "Traceback" not in sh(f"journalctl -u {SERVICE}")
    played = game()
    assert played["dice"] == ["3", "6"]
    assert played["tallies"] != json.loads((HERE / "game.json").read_text())["tallies"]
    shown("the upgraded table's throw paid")

    sh(f"systemctl start {SERVICE}")
    as_owner(f"sudo {HERE}/checkout/install/install.sh --uninstall")
    assert sh(f"find /etc /opt /usr/local/bin -name '*{SERVICE}*' -o -name companion") == ""
    sh("! pgrep -u owner")
    sh(f"cd /boot/firmware && for name in config.txt cmdline.txt; do cmp $name $name.before-{SERVICE}; done")
    assert (DATA / "table.db").exists()
    eventually(lambda: SERVICE not in sh("nmcli connection show --active"))
    shown("uninstalling stops the table and the hotspot, restores the boot files and keeps the data")


def join_the_hotspot():
    eventually(lambda: "10.42.0.1" in sh("ip -brief address show wlan0"))
    secret = dict(line.split("=") for line in Path(f"/etc/{SERVICE}-hotspot").read_text().split())
    phone = "ip netns exec phone"
    sh(f"wpa_passphrase {secret['name']} {secret['password']} >/run/phone.conf")
    sh(f"{phone} wpa_supplicant -B -i wlan1 -c /run/phone.conf >/dev/null 2>&1")
    eventually(lambda: "Connected to" in sh(f"{phone} iw wlan1 link"))
    leased = sh(f"{phone} busybox udhcpc -i wlan1 -q -n -t 30 -s /bin/true").split("lease of ")[1].split()[0]
    sh(f"{phone} ip address add {leased}/24 dev wlan1")
    assert "ok" in sh(f"{phone} curl --silent --max-time 60 http://10.42.0.1:8000/health")
    assert "http://10.42.0.1:8000" in ask("/")
    shown("the hotspot starts by itself, and a second radio joins it, gets an address and reaches the table")


if __name__ == "__main__":
    with (HERE / "boots").open("a") as tally:
        boot = (first_boot, second_boot, third_boot)[tally.tell()]
        tally.write(".")
    try:
        boot()
    except Exception:
        traceback.print_exc()
        print(sh(f"journalctl -b --no-pager -n 60 -u '{SERVICE}*'"), flush=True)
        sh("systemctl poweroff")
    else:
        print("All three boots passed." if boot is third_boot else "Rebooting.", flush=True)
        sh("systemctl poweroff" if boot is third_boot else "systemctl reboot")
