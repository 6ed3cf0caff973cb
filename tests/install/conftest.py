"""A pretend Pi. Its PATH holds only harmless tools and fakes, so the installer cannot reach the real one."""

import shutil
import subprocess
from pathlib import Path

import pytest

INSTALL = Path(__file__).parents[2] / "install"
CONFIG = "dtparam=audio=on\n\n[cm4]\notg_mode=1\n"
CMDLINE = "console=tty1 root=PARTUUID=1234-02 rootwait\n"
FIRMWARE = "/lib/firmware/cypress/cyfmac43455-sdio-{}.bin\n"

_HARMLESS = "basename bash cat chmod cp cut dirname env grep head ln mkdir mv readlink rm sed sync tr"
_FAKES = {
    "apt-get": '[ -z "${OFFLINE:-}" ]',
    "chown": "",
    "dpkg": 'echo "${ARCHITECTURE:-arm64}"; case "$*" in *"${MISSING:-nothing}"*) exit 1 ;; esac',
    "getent": '[ "$2" = host ] && echo host:x:1000:1000::/home/host:/bin/bash',
    "id": 'echo "${USER_ID:-0}"',
    "nmcli": """
        case $* in
            "radio wifi on") : >"$STATE/radio" ;;
            "connection up"*) [ -f "$STATE/radio" ] ;;
            *" UUID "*) echo cable home ;;
            *key-mgmt*home) echo "${KEY_MANAGEMENT:-wpa-psk}" ;;
            *SECURITY*) printf '%s\\n' " :WPA3" "*:${SECURITY:-WPA2 WPA3}" ;;
            *) echo "${NETWORK:-}" ;;
        esac""",
    "update-alternatives": """
        [ -f "$STATE/firmware" ] || exit 2
        case $1 in
            --set) echo "$3" >"$STATE/firmware" ;;
            --auto) echo /lib/firmware/cypress/cyfmac43455-sdio-standard.bin >"$STATE/firmware" ;;
            --query) echo "Value: $(cat "$STATE/firmware")"
                printf 'Alternative: /lib/firmware/cypress/cyfmac43455-sdio-%s.bin\\n' minimal standard ;;
        esac""",
    "raspi-config": '[ "$2" != get_wifi_country ] || echo "${COUNTRY:-}"',
    "runuser": "",
    "sleep": "",
    "systemctl": "",
    "usermod": "",
    "python3": """
        case $* in
            *__version__*) echo 1.24.2 ;;
            "-m venv"*) mkdir -p "$5/bin" && cp "$0" "$5/bin/python" ;;
            "-m pip"*) [ -z "${OFFLINE:-}" ] && exit "${PIP_STATUS:-0}" ;;
        esac""",
}


class Pi:
    def __init__(self, folder: Path):
        self.root, self._tools, self._log = folder / "root", folder / "tools", folder / "log"
        self._tools.mkdir()
        self.radio, self.firmware = folder / "radio", folder / "firmware"
        self.firmware.write_text(FIRMWARE.format("standard"))
        for tool in _HARMLESS.split():
            (self._tools / tool).symlink_to(shutil.which(tool))
        for tool, body in _FAKES.items():
            (self._tools / tool).write_text(f'#!/bin/sh\necho "${{0##*/}} $*" >>"{self._log}"\n{body}\n')
            (self._tools / tool).chmod(0o755)
        self.write("boot/firmware/config.txt", CONFIG)
        self.write("boot/firmware/cmdline.txt", CMDLINE)
        self.write("etc/os-release", "VERSION_CODENAME=bookworm\n")
        self.write("home/host/.local/share/proxima-companion/table.db", "games")
        (self.root / "usr/bin").mkdir(parents=True)
        shutil.copy(self._tools / "python3", self.root / "usr/bin")

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def read(self, name):
        return (self.root / name).read_text()

    def files(self):
        paths = (path for path in self.root.rglob("*") if path.is_file() or path.is_symlink())
        return {
            str(path.relative_to(self.root)): str(path.readlink()) if path.is_symlink() else path.read_text()
            for path in paths
        }

    def run(self, *arguments, script="install.sh", **variables):
        """The finished process, with the fakes that it called as `calls`."""
        self._log.write_text("")
        base = {"PATH": str(self._tools), "COMPANION_ROOT": str(self.root), "SUDO_USER": "host"}
        base["STATE"] = str(self.radio.parent)
        done = subprocess.run(
            [INSTALL / script, *arguments], env=base | variables, capture_output=True, text=True, check=False
        )
        done.calls = self._log.read_text().replace(str(self.root), "").splitlines()
        return done

    def install(self, *arguments, **variables):
        done = self.run(*arguments, **variables)
        assert (done.returncode, done.stderr) == (0, "")
        return done


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)
