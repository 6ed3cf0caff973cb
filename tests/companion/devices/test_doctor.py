import re
import subprocess

from companion.devices.settings import BUTTONS, STRIP, ButtonSettings
from companion.lights import StripSettings
from tests.hardware.fakes.pretend_pi import COMMAND


def doctor(pi, folder):
    """The exit status, and each topic's mark and detail."""
    done = subprocess.run(
        [*COMMAND, "doctor", "--data", folder], env=pi.environment, input="", capture_output=True, text=True
    )
    assert done.stderr == ""
    rows = (re.split(r"  +", line, maxsplit=2) for line in done.stdout.splitlines())
    return done.returncode, {topic: f"{mark} {detail}" for mark, topic, detail in rows}


def test_a_healthy_pi_passes(pi, table, folder):
    STRIP.save(table.documents, StripSettings(output="spi"))
    BUTTONS.save(table.documents, ButtonSettings(undo=27))
    status, said = doctor(pi, folder.path)
    assert status == 0
    for topic in ("Camera", "LED strip", "Buttons", "Models", "Storage", "SPI", "Power and heat"):
        assert said[topic].startswith("ok")
    assert re.search(r"\d+ ms", said["Reading speed"])
    assert pi.strip() == [(0, 0, 0)] * 60


def test_each_fault_comes_with_its_remedy(pi, table, folder):
    STRIP.save(table.documents, StripSettings(output="spi"))
    pi.write("loose-ribbon")
    (pi.root / "dev/spidev0.0").unlink()
    folder.profile.write_text("not a profile")
    status, said = doctor(pi, folder.path)
    assert status == 1
    assert re.match("FAULT.*ribbon cable", said["Camera"])
    assert re.match("FAULT.*installer", said["LED strip"])
    assert re.match(r"FAULT.*dice\.profile.*calibrate again", said["Dice profile"])
