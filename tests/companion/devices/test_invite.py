import re
import socket
from urllib.parse import unquote

import pytest
from click.testing import CliRunner

from companion.cli import invite as command
from companion.table.storage.codes import Codes
from hardware.computer import Computer
from web.markup import qr_code


@pytest.fixture
def invite(pi, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Proxima")
    monkeypatch.setattr(command, "Computer", lambda: Computer(pi.root))

    def invite(*options, out=tmp_path / "card.html", **runner):
        return CliRunner().invoke(command.invite, ["--data", folder.path, "--out", out, *options], **runner)

    return invite


def pictures(tmp_path):
    return re.findall(
        r'<img src="([^"]+)"', unquote((tmp_path / "card.html").read_text()).replace("&#39;", "'")
    )


def drawn(*texts):
    return [unquote(qr_code(text)) for text in texts]


def test_the_card_has_codes_for_home_and_for_the_hotspot_that_never_change(invite, pi, folder, tmp_path):
    pi.write("etc/proxima-companion-hotspot", "name=Proxima\npassword=abcdefghjkmn\n")
    assert invite("--port", "80").exit_code == 0
    first, codes = pictures(tmp_path), Codes.load(folder.codes)
    assert first == drawn(
        f"http://proxima.local:80/join/{codes.join}",
        "WIFI:T:WPA;S:Proxima;P:abcdefghjkmn;;",
        f"http://10.42.0.1:80/join/{codes.join}",
        f"http://proxima.local:80/join/{codes.host}",
        f"http://10.42.0.1:80/join/{codes.host}",
    )
    invite("--port", "80")
    assert pictures(tmp_path) == first


def test_a_home_network_keeps_its_odd_characters(invite, tmp_path):
    assert invite("--wifi", "<Casa;5G>", input="a:b\n").exit_code == 0
    assert pictures(tmp_path)[:1] == drawn(r"WIFI:T:WPA;S:<Casa\;5G>;P:a\:b;;")
    assert "<Casa" not in (tmp_path / "card.html").read_text()


def test_a_card_that_cannot_be_written_gets_one_message(invite, tmp_path):
    result = invite(out=tmp_path / "nowhere/card.html")
    assert result.exit_code == 1
    assert re.fullmatch(r"Error: Cannot write .*card\.html: No such file or directory\.\n", result.stderr)
