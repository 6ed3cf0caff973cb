"""`python -m tests.formats.write_samples` writes today's formats for a release. They then never change."""

import json
import shutil
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.devices.settings import CAMERA, CameraSettings
from companion.games.catalogue import GAMES
from companion.table.recovery.backups import keep_backup
from companion.table.recovery.opening import open_table
from companion.table.seating import hand_over
from companion.table.storage.folder import DataFolder
from companion.table.storage.schema import FORMAT
from tests.companion.table.history.careless import CarelessGame
from tests.formats.shapes import stored_shapes
from tests.web.messages import used_messages
from vision.calibration.profile import Profile
from vision.calibration.profile_file import load_profile, save_profile
from vision.classification.example import Origin

FORMATS = Path(__file__).parent
_LOGGING = ("companion/games/", "companion/table/")
WEBCAM = "usb-Sample_Camera-video-index0"


class BedtimeError(Exception):
    pass


class UnfinishedGame(CarelessGame):
    def go_on(self):
        if self.game.recent[0].id > 120:
            raise BedtimeError
        super().go_on()


def facts_of(game):
    entries = game.log.latest(1000)[::-1]
    states = (game.log.state(entry.id) for entry in entries if entry.move)
    counters = [[dict(sorted(seat.items())) for seat in game.rules.status(each).tallies] for each in states]
    notes = "\n".join(str(note) for entry in entries for note in entry.notes)
    return {
        "game": game.id,
        "rules": game.rules.id,
        "entries": len(entries),
        "turn": game.status.turn,
        "over": game.status.over,
        "winners": list(game.status.winners),
        "counters": [dict(seat) for seat in game.status.tallies],
        "counters_crc": zlib.crc32(json.dumps(counters).encode()),
        "notes_crc": zlib.crc32(notes.encode()),
    }


def play(folder):
    """Each mode, left in mid-turn by careless players."""
    with open_table(folder) as table:
        for rules in GAMES.values():
            for variant, seats in rules.variants.items():
                players = UnfinishedGame(table.database, rules, variant, max(seats[0], 2), seed=0)
                with suppress(BedtimeError):
                    players.play()
        hand_over(table.documents, players.game, 0, "0123456789abcdef")
        CAMERA.save(table.documents, CameraSettings(source=WEBCAM))
        keep_backup(table.database, folder)
        return [facts_of(table.past_game(number)) for number, _, _ in reversed(table.past_games())]


def write(target):
    with TemporaryDirectory() as path:
        folder = DataFolder(Path(path))
        examples = zip(load_profile(FORMATS / "1/dice.profile").examples, Origin, strict=False)
        save_profile(
            Profile(tuple(replace(each, origin=origin) for each, origin in examples)), folder.profile
        )
        facts = play(folder)
        shutil.make_archive(target / "games", "zip", path)
    loggable = (each for each in used_messages() if any(at.startswith(_LOGGING) for at, _ in each.locations))
    lines = {
        "games.jsonl": map(json.dumps, facts),
        "sentences.txt": sorted(each.id[0] if each.pluralizable else each.id for each in loggable),
        "shapes.txt": (
            line
            for name, fields in sorted(stored_shapes().items())
            for line in (f"# {name}", *sorted(fields))
        ),
    }
    for name, content in lines.items():
        (target / name).write_text("".join(f"{line}\n" for line in content), encoding="utf-8")


if __name__ == "__main__":
    write(FORMATS / str(FORMAT))
