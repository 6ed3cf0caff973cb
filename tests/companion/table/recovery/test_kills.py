"""Each change to the data folder, killed at a random moment."""

import shutil
import time
from contextlib import suppress
from dataclasses import replace
from multiprocessing import get_context
from pathlib import Path
from random import Random

import pytest

from companion.table.commands import Actor, Undo
from companion.table.recovery import restore
from companion.table.recovery.archive import is_whole_zip
from companion.table.recovery.backups import keep_backup
from companion.table.recovery.opening import open_table
from companion.table.storage.folder import DataFolder
from companion.table.storage.losses import undecided
from vision.calibration.profile_file import load_profile, save_profile

SAMPLES = Path(__file__).parents[3] / "formats/1"


def migrate(folder, begin):
    begin()
    with open_table(folder):
        pass


def back_up(folder, begin):
    with open_table(folder) as table:
        begin()
        keep_backup(table.database, folder)


def restore_the_sample(folder, begin):
    # The check writes nothing, and would take most of the time.
    restore.check_profile = lambda path: restore.Fitness.READABLE
    with open_table(folder) as table:
        begin()
        restore.restore_backup(table, folder, SAMPLES / "backup.zip", "backup.zip")


def learn(folder, begin):
    profile = load_profile(folder.profile)
    begin()
    save_profile(profile.adding(replace(profile.examples[0], id="learnt")), folder.profile)


def run(change, folder, pipe):
    change(folder, lambda: pipe.send(time.monotonic()))
    pipe.send(time.monotonic())


def what_is_held(folder):
    with open_table(folder) as table:
        assert undecided(table.database) == []
        assert list(folder.path.rglob(".*")) == []
        assert all(map(is_whole_zip, folder.backups.rglob("*.zip")))
        game = table.snapshot.game
        return (
            len(table.past_games()),
            game.recent[0].id,
            game.state,
            len(load_profile(folder.profile).examples),
        )


@pytest.mark.parametrize("kills", [3, pytest.param(200, marks=pytest.mark.slow)])
@pytest.mark.parametrize("change", [migrate, back_up, restore_the_sample, learn])
def test_a_change_that_is_killed_has_happened_whole_or_not_at_all(change, kills, folder, tmp_path):
    for name in ("table.db", "dice.profile"):
        shutil.copy(SAMPLES / name, folder.path)
    if change is not migrate:  # and now unlike the backup, in both its games and its profile
        profile = load_profile(folder.profile)
        save_profile(profile.without([profile.examples[0].id]), folder.profile)
        with open_table(folder) as table:
            table.submit(Undo(), Actor("Host"))
    processes = get_context("forkserver")
    processes.set_forkserver_preload([__name__])

    def attempt(kill_after=None):
        shutil.rmtree(tmp_path / "copy", ignore_errors=True)
        copy = DataFolder(shutil.copytree(folder.path, tmp_path / "copy"))
        ours, theirs = processes.Pipe()
        process = processes.Process(target=run, args=(change, copy, theirs))
        process.start()
        theirs.close()
        began = ours.recv()
        if kill_after is not None:
            time.sleep(kill_after)
            process.kill()
        process.join()
        took = None
        with suppress(EOFError):
            took = ours.recv() - began
        return what_is_held(copy), took

    before = what_is_held(DataFolder(shutil.copytree(folder.path, tmp_path / "before")))
    after, seconds = attempt()
    assert (before == after) == (change in (migrate, back_up))
    rng = Random(0)
    for _ in range(kills):
        held, finished = attempt(kill_after=rng.uniform(0, seconds))
        assert held == after if finished else held in (before, after)
