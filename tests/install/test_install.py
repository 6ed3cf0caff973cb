import configparser
import shutil

import pytest

from tests.install.conftest import CMDLINE, CONFIG, FIRMWARE, INSTALL

SERVICE = "etc/systemd/system/proxima-companion.service"
CONNECTION = "etc/NetworkManager/system-connections/proxima-companion.nmconnection"
CURRENT = "opt/proxima-companion/current"
HOTSPOT = ("--hotspot", "--country", "gb")


def test_a_fresh_pi_gets_packages_spi_groups_and_a_service(pi):
    done = pi.install()
    (packages,) = (call for call in done.calls if call.startswith("apt-get install"))
    assert {"--no-install-recommends", "python3-picamera2", "python3-lgpio"} < set(packages.split())
    assert "python3 -m venv --clear --system-site-packages /opt/proxima-companion/a" in done.calls
    assert (
        f"python -m pip install --constraint /opt/proxima-companion/a/constraints.txt {INSTALL.parent}"
        in done.calls
    )
    assert pi.read(f"{CURRENT}/constraints.txt") == "numpy==1.24.2\n"
    assert "usermod --append --groups video,gpio,spi host" in done.calls
    assert pi.read("boot/firmware/config.txt") == CONFIG + (INSTALL / "files/config.txt").read_text()
    assert pi.read("boot/firmware/cmdline.txt") == CMDLINE.replace("\n", " spidev.bufsiz=32768\n")
    assert '--port 8000 --data "/home/host/.local/share/proxima-companion"' in pi.read(SERVICE)
    assert done.calls[-2:] == [
        f"systemctl {verb} proxima-companion.service" for verb in ("enable", "restart")
    ]
    assert "sudo reboot" in done.stdout
    assert CONNECTION not in pi.files()
    assert "\nwifi.powersave=2\n" in pi.read("etc/NetworkManager/conf.d/proxima-companion.conf")


def test_an_upgrade_changes_only_the_program_and_remembers_the_choices(pi):
    pi.install(*HOTSPOT, "--port", "80")
    before = pi.files()
    done = pi.install(COUNTRY="GB", SUDO_USER="another")
    changed = {name for name, text in pi.files().items() if before.get(name) != text}
    assert changed == {
        CURRENT,
        "opt/proxima-companion/b/bin/python",
        "opt/proxima-companion/b/constraints.txt",
    }
    assert "sudo reboot" not in done.stdout


def test_a_failed_upgrade_leaves_the_running_version_alone(pi):
    pi.install()
    done = pi.run(PIP_STATUS="1")
    assert done.returncode == 1
    assert "run the installer again" in done.stderr
    assert pi.files()[CURRENT] == "a"
    assert not any(call.startswith("systemctl") for call in done.calls)


def test_uninstalling_puts_everything_back_and_keeps_the_data(pi):
    before = pi.files()
    pi.install(*HOTSPOT)
    done = pi.install("--uninstall")
    pi.install("--uninstall")
    assert {name: text for name, text in pi.files().items() if ".before-" not in name} == before
    assert "systemctl disable --now proxima-companion.service" in done.calls


@pytest.mark.parametrize("options", [HOTSPOT, ("--no-hotspot",), ("--uninstall",)])
def test_a_dry_run_changes_nothing_and_lists_what_a_real_run_does(pi, options):
    pi.install(*HOTSPOT)
    before = pi.files()
    dry = pi.install("--dry-run", *options, USER_ID="1000")
    assert pi.files() == before
    assert all(
        call.startswith(
            (
                "dpkg --print",
                "dpkg --status",
                "getent",
                "nmcli --get",
                "python3 -I",
                "update-alternatives --query",
            )
        )
        for call in dry.calls
    )
    real = pi.install(*options)
    dry_steps, real_steps = (
        [line for line in done.stdout.splitlines() if line[:1] == "+"] for done in (dry, real)
    )
    assert dry_steps == real_steps != []


def test_a_dry_run_works_on_a_computer_that_is_no_pi(pi):
    shutil.rmtree(pi.root / "boot")
    done = pi.run("--dry-run", ARCHITECTURE="amd64")
    assert done.returncode == 0
    assert "not Raspberry Pi OS" in done.stderr
    assert "nothing was changed" in done.stdout


@pytest.mark.parametrize(
    ("options", "variables", "message"),
    [
        ((), {"USER_ID": "1000"}, "sudo"),
        ((), {"ARCHITECTURE": "armhf"}, "64-bit"),
        ((), {"SUDO_USER": ""}, "--user"),
        (("--user", "nobody-here"), {}, "no user called nobody-here"),
        (("--hotspot",), {}, "--country"),
        (("--country", "Spain"), {}, "two letters"),
        (("--port", "70000"), {}, "65535"),
        (("--port",), {}, "needs a value"),
        (("--force",), {}, "Unknown option --force"),
    ],
)
def test_a_run_that_cannot_work_stops_before_changing_anything(pi, options, variables, message):
    done = pi.run(*options, **variables)
    assert (done.returncode, done.stdout) == (1, "")
    assert message in done.stderr
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("rootwait", "rootwait spidev.bufsiz=32768\n"),
        ("rootwait \r\n", "rootwait spidev.bufsiz=32768\n"),
        ("rootwait\n\n", "rootwait spidev.bufsiz=32768\n"),
        ("rootwait spidev.bufsiz=65536 quiet\n", "rootwait spidev.bufsiz=65536 quiet\n"),
    ],
)
def test_boot_files_edited_by_hand_stay_bootable(pi, before, after):
    pi.write("boot/firmware/cmdline.txt", before)
    pi.write("boot/firmware/config.txt", "arm_boost=1")
    pi.install()
    assert pi.read("boot/firmware/cmdline.txt") == after
    assert pi.read("boot/firmware/config.txt").startswith("arm_boost=1\n# Begin")


def test_the_hotspot_has_a_private_password_and_can_be_removed(pi):
    done = pi.install(*HOTSPOT)
    connection = configparser.ConfigParser()
    connection.read_string(pi.read(CONNECTION))
    password = connection["wifi-security"]["psk"]
    assert (len(password), connection["wifi"]["channel"]) == (12, "6")
    assert pi.read("etc/proxima-companion-hotspot") == f"name=Proxima\npassword={password}\n"
    assert (pi.root / CONNECTION).stat().st_mode & 0o777 == 0o600
    assert password not in done.stdout + "".join(done.calls)
    assert "raspi-config nonint do_wifi_country GB" in done.calls
    pi.install("--no-hotspot")
    assert not [name for name in pi.files() if "hotspot" in name or name == CONNECTION]


@pytest.mark.parametrize(
    ("network", "starts"),
    [
        ("wifi:connected", False),
        ("wifi:disconnected\nethernet:connected", False),
        ("wifi:disconnected\nethernet:unavailable\nloopback:connected (externally)", True),
    ],
)
def test_the_hotspot_starts_only_with_no_network(pi, network, starts):
    done = pi.install(script="files/hotspot.sh", NETWORK=network)
    assert ("nmcli connection up id proxima-companion" in done.calls) == starts


@pytest.mark.parametrize("options", [("--port", "80"), ("--no-hotspot",), ("--hotspot",)])
def test_a_choice_is_changed_offline(pi, options):
    pi.install(*HOTSPOT)
    done = pi.install(*options, OFFLINE="yes", COUNTRY="GB")
    assert done.calls[-1] == "systemctl restart proxima-companion.service"
    assert pi.files()[CURRENT] == "a"
    assert ("--port 80 " in pi.read(SERVICE)) == ("--port" in options)
    assert (CONNECTION in pi.files()) != ("--no-hotspot" in options)


def test_a_hotspot_added_later_still_gets_its_packages(pi):
    pi.install()
    assert any(
        "dnsmasq-base" in call for call in pi.install(*HOTSPOT, MISSING="dnsmasq").calls if "apt-get" in call
    )


def test_the_radio_is_switched_on_when_the_country_was_already_set(pi):
    pi.install("--hotspot", COUNTRY="GB")
    assert pi.radio.exists()


@pytest.mark.parametrize("removal", ["--no-hotspot", "--uninstall"])
@pytest.mark.parametrize("before", ["standard", "minimal"])
def test_the_hotspot_gets_the_firmware_for_many_phones_until_it_is_removed(pi, before, removal):
    pi.firmware.write_text(FIRMWARE.format(before))
    pi.install(*HOTSPOT)
    pi.install(*HOTSPOT)
    assert pi.firmware.read_text() == FIRMWARE.format("minimal")
    pi.install(removal)
    assert pi.firmware.read_text() == FIRMWARE.format(before)


@pytest.mark.parametrize("home", [{"KEY_MANAGEMENT": "sae"}, {"SECURITY": "WPA3"}])
def test_a_pi_on_a_wpa3_network_gets_back_the_firmware_that_can_join_it(pi, home):
    pi.install("--hotspot", "--country", "GB")
    assert pi.firmware.read_text() == FIRMWARE.format("minimal")
    assert "needs WPA3" in pi.install(COUNTRY="GB", **home).stdout
    assert pi.firmware.read_text() == FIRMWARE.format("standard")


def test_a_system_with_one_firmware_is_told_the_limit(pi):
    pi.firmware.unlink()
    assert "only about 7 devices" in pi.install(*HOTSPOT).stdout
