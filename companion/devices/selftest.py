"""`python -m companion.devices.selftest PROFILE` tries the reader on a drawn throw, and prints JSON."""

import json
import statistics
import sys
import timeit
from pathlib import Path

from models.scenes.tray import TrayRenderer, scatter
from vision.calibration.profile import Profile
from vision.calibration.profile_file import ProfileError, load_profile
from vision.dice import PLAIN_KIND
from vision.reader import Reader

_FACES = ["2", "3", "5"]


def self_test(path: Path) -> dict[str, object]:
    frame = TrayRenderer().draw(scatter([(PLAIN_KIND, face) for face in _FACES], 0))
    right = sorted(die.face for die in Reader().read(frame).dice) == _FACES
    profile, error = Profile(), None
    try:
        profile = load_profile(path) if path.exists() else profile
    except ProfileError as cause:
        error = str(cause)
    reader = Reader(profile)
    return {
        "right": right,
        "milliseconds": 1000
        * statistics.median(timeit.repeat(lambda: reader.read(frame), number=1, repeat=3)),
        "faces": sum(map(len, profile.faces.values())),
        "profile_error": error,
    }


if __name__ == "__main__":
    json.dump(self_test(Path(sys.argv[1])), sys.stdout)
