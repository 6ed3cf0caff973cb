"""After any play, damage, restarts and Bring it back, whatever was in a whole backup is there or is named."""

import sqlite3
from collections import Counter
from contextlib import ExitStack, closing
from io import BytesIO
from itertools import count
from random import Random
from zipfile import ZipFile

import pytest

from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import Card
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.table.commands import Actor
from companion.table.recovery import backups, opening
from companion.table.recovery.archive import write_backup
from companion.table.recovery.backups import keep_backup, kept_backups
from companion.table.recovery.mending import carry_on, mend
from companion.table.recovery.opening import open_table
from companion.table.recovery.restore import restore_backup
from companion.table.recovery.search import Search
from companion.table.settings import TABLE_SETTINGS, TableSettings
from companion.table.storage.documents import library_name
from companion.table.storage.folder import DataFolder
from companion.table.storage.losses import Loss, Lost, undecided
from tests.companion.table.toy import Setup, Toy, roll

HOST = Actor("Host")
LIBRARY = library_name(SpaceBase.id)


class Household:
    """Uses a table and ruins its files, and keeps its own note of what each backup was given."""

    def __init__(self, path, seed=0):
        self.folder, self.rng, self.numbers = DataFolder(path), Random(seed), count(1)
        self.running, self.older_copy = ExitStack(), None
        self.given, self.ruined, self.owed, self.given_up = {}, set(), set(), set()
        self.taught_meanwhile, self.tally = set(), Counter()
        self.start()

    def facts(self):
        library = self.table.library(SpaceBase)
        return {
            *(
                ("move", uid)
                for (uid,) in self.table.database.rows("SELECT uid FROM entries WHERE uid NOT NULL")
            ),
            *(("card", card.id, card.cost) for card in library.cards),
            *(("story", story) for story in range(2, library.campaign.story + 1)),
            *[("setting",)] * self.table.documents.load(TABLE_SETTINGS, TableSettings).anyone_answers,
            *([("dice", self.folder.profile.read_bytes())] if self.folder.profile.exists() else []),
        }

    def play(self):
        if not self.table.snapshot.game or self.rng.random() < 0.4:
            self.table.start(Toy, Setup(), HOST)
        elif self.rng.random() < 0.2:
            self.table.resume(self.rng.choice(self.table.past_games())[0])
        state = self.table.snapshot.game.state
        self.table.submit(roll(state.turn + bool(state.dice), 1, 2), HOST, uid=str(next(self.numbers)))

    def enter_card(self, name=None):
        """Or correct it, if it is there."""
        name = name or self.rng.choice("ABCDEF")
        card = Card(id=name, name=name, level=1, sector=1, cost=next(self.numbers) % 50, reminder="Wave")
        self.change_library(lambda library: library.with_cards([card]))
        self.owed -= {fact for fact in self.owed if fact[:2] == ("card", name)}

    def read_on(self):
        self.change_library(
            lambda old: old.replace(campaign=old.campaign.at(min(old.campaign.story + 1, 20)))
        )

    def change_library(self, edit):
        self.table.documents.change(LIBRARY, SpaceBaseLibrary, edit)

    def change_settings(self):
        field = self.rng.choice(["anyone_answers", "claimed"])
        self.table.documents.change(TABLE_SETTINGS, TableSettings, lambda old: old.replace(**{field: True}))

    def teach_dice(self):
        self.owed -= {fact for fact in self.facts() if fact[0] == "dice"}
        with ZipFile(packed := BytesIO(), "w") as profile:
            profile.writestr("profile.json", str(next(self.numbers)))
        self.folder.profile.write_bytes(packed.getvalue())
        if Loss(Lost.PROFILE) in undecided(self.table.database):
            self.taught_meanwhile.add(packed.getvalue())

    def back_up(self):
        self.note(keep_backup(self.table.database, self.folder))

    def note(self, backup):
        self.given[backup] = facts = self.facts()
        self.ruined.discard(backup)
        dice = {fact for fact in facts if fact[0] == "dice"}
        self.owed |= facts - dice if any(fact[0] == "dice" for fact in self.owed) else facts

    def start(self):
        self.table = self.running.enter_context(open_table(self.folder))
        assert self.recoverable() - self.given_up <= self.facts() or undecided(self.table.database)

    def restart(self, *damage):
        self.running.close()
        for each in damage:
            each()
        self.start()

    def restart_after_damage(self):
        choices = [self.delete_database, self.empty_database, self.turn_back, self.ruin_document]
        choices += [self.ruin_move, self.ruin_profile, self.ruin_backup]
        self.restart(
            *sorted(self.rng.sample(choices, self.rng.choice([1, 1, 2])), key=choices.index, reverse=True)
        )

    def restart_and_copy(self):
        self.restart(lambda: setattr(self, "older_copy", self.folder.database.read_bytes()))

    def delete_database(self):
        self.folder.database.unlink()

    def empty_database(self):
        self.folder.database.write_bytes(b"")

    def turn_back(self):
        if self.older_copy:
            self.folder.database.write_bytes(self.older_copy)

    def ruin_document(self):
        self.execute(
            "UPDATE documents SET body = '{' WHERE name = ?", self.rng.choice([LIBRARY, TABLE_SETTINGS])
        )

    def ruin_move(self):
        self.execute("UPDATE entries SET entry = '{' WHERE rowid % 5 = ?", self.rng.randrange(5))

    def ruin_profile(self):
        self.folder.profile.write_bytes(b"rotten")
        if self.rng.random() < 0.3:
            self.folder.profile.unlink()

    def ruin_backup(self):
        for path in self.rng.sample(kept := sorted(self.folder.backups.glob("*.zip")), min(1, len(kept))):
            path.write_bytes(path.read_bytes()[:-40])
            self.ruined.add(path)

    def execute(self, sql, *values):
        with closing(sqlite3.connect(self.folder.database, isolation_level=None)) as connection:
            connection.execute(sql, values)

    def recoverable(self):
        """A fact is excused only if a backup that held it was ruined, and no whole one holds it."""
        ruined = set().union(*(self.given[path] for path in self.ruined))
        whole = (facts for path, facts in self.given.items() if path.exists() and path not in self.ruined)
        return self.owed - ruined.difference(*whole)

    def bring_it_back(self):
        if not undecided(self.table.database):
            return []
        before, owed = self.facts(), self.recoverable()
        still_lost = mend(self.table, self.folder)
        after = self.facts()
        set_aside = self.taught_meanwhile & {
            path.read_bytes() for path in self.folder.backups.glob("*.profile")
        }
        self.owed -= (excused := {("dice", profile) for profile in set_aside})
        assert owed - excused - self.given_up <= after
        assert {fact for fact in before | owed if fact[0] not in ("dice", "setting")} <= after
        assert self.owed - self.given_up <= after or still_lost
        self.tally.update(fact[0] for fact in after - before)
        self.owed = {fact for fact in self.owed & after if fact[0] != "dice"}
        self.note(max(self.folder.backups.glob("automatic-*.zip")))
        return still_lost

    def carry_on(self):
        if undecided(self.table.database):
            carry_on(self.table, self.folder)
            self.given_up |= self.owed - self.facts()
            self.owed -= {fact for fact in self.given_up if fact[0] == "dice"}

    def live(self, steps):
        weights = {
            self.play: 5,
            self.enter_card: 4,
            self.read_on: 1,
            self.change_settings: 1,
            self.teach_dice: 1,
        }
        weights |= {self.back_up: 7, self.restart_and_copy: 1, self.restart_after_damage: 2.5}
        weights |= {self.bring_it_back: 1, self.carry_on: 0.3}
        with self.running:
            for step in self.rng.choices(list(weights), list(weights.values()), k=steps):
                step()
            self.bring_it_back()
        return self.tally


@pytest.fixture
def home(tmp_path):
    home = Household(tmp_path / "home")
    with home.running:
        yield home


def live(path, seeds):
    return sum((Household(path / str(seed), seed).live(50) for seed in seeds), Counter())


MORE_SEEDS = [pytest.param(range(first, first + 31), marks=pytest.mark.slow) for first in range(8, 1000, 31)]


@pytest.mark.parametrize("seeds", [range(8), *MORE_SEEDS], ids=lambda seeds: f"{seeds[0]}-{seeds[-1]}")
def test_whatever_was_in_a_whole_backup_is_there_or_is_named_as_lost(tmp_path, seeds):
    assert live(tmp_path, seeds).keys() == {"move", "card", "story", "setting", "dice"}


BREAKAGES = {
    "only the newest backup is searched": (backups, "kept_backups", lambda *given: kept_backups(*given)[:1]),
    "old backups go whatever they hold": (backups, "Search", lambda source: _Blind(source)),
    "the library is not merged": (SpaceBaseLibrary, "merged", lambda later, earlier: later),
    "the library is overwritten": (SpaceBaseLibrary, "merged", lambda later, earlier: earlier),
    "a loss begins no generation": (opening, "begin_generation", lambda *given: None),
    "outdated cards are built on": (Search, "newer_documents", lambda *given: ()),
    "no copy of a lost profile is saved": (backups, "_profile_in", lambda *given: None),
}


class _Blind(Search):
    documents = games = lambda *given: ()


@pytest.mark.slow
@pytest.mark.parametrize("breakage", BREAKAGES)
def test_the_property_fails_on_broken_code(tmp_path, monkeypatch, breakage):
    monkeypatch.setattr(*BREAKAGES[breakage])
    with pytest.raises(AssertionError):
        live(tmp_path, range(200))


def test_a_correction_outlasts_a_loss_and_then_an_older_database(home):
    home.enter_card("A")
    home.restart_and_copy()
    home.enter_card("A")
    home.back_up()
    corrected = home.facts()
    home.restart(home.empty_database)
    home.enter_card("B")
    home.back_up()
    home.restart(home.turn_back)
    mend(home.table, home.folder)
    assert corrected <= home.facts()


def test_a_setting_outlasts_an_older_database_that_had_none_and_a_change_of_another(home):
    def switch_on(field):
        home.table.documents.change(TABLE_SETTINGS, TableSettings, lambda old: old.replace(**{field: True}))

    home.restart_and_copy()
    switch_on("anyone_answers")
    home.back_up()
    home.restart(home.turn_back)
    switch_on("claimed")
    mend(home.table, home.folder)
    settings = home.table.documents.load(TABLE_SETTINGS, TableSettings)
    assert (settings.anyone_answers, settings.claimed) == (True, True)


def test_what_was_played_while_a_loss_was_undecided_comes_back_too(home):
    home.teach_dice()
    home.back_up()
    home.restart(lambda: home.folder.profile.write_bytes(b"rotten"))
    home.enter_card()
    home.play()
    home.back_up()
    home.restart(home.empty_database)
    assert home.bring_it_back() == []
    assert home.tally == {"card": 1, "move": 1, "dice": 1}


def test_cards_and_progress_since_a_loss_are_merged_with_the_backups(home):
    home.enter_card("Old")
    home.back_up()
    home.restart(home.delete_database)
    home.enter_card("New")
    home.read_on()
    home.bring_it_back()
    library = home.table.library(SpaceBase)
    assert ({card.id for card in library.cards}, library.campaign.story) == ({"Old", "New"}, 2)


def test_a_card_that_was_forgotten_on_purpose_stays_forgotten(home):
    home.enter_card("Mistake")
    home.back_up()
    home.change_library(lambda library: library.without_card("Mistake"))
    home.owed.clear()
    home.back_up()
    home.restart(home.delete_database)
    home.bring_it_back()
    assert home.table.library(SpaceBase).cards == ()


def test_bringing_it_back_does_not_undo_a_restore_whose_copy_is_kept(home, tmp_path):
    home.play()
    write_backup(home.folder, earlier := tmp_path / "earlier.zip")
    wanted = home.facts()
    home.enter_card()
    home.play()
    keep_backup(home.table.database, home.folder)
    replaced = [restore_backup(home.table, home.folder, earlier, "earlier.zip").replaced for _ in range(5)]
    home.back_up()
    home.restart(home.delete_database)
    home.bring_it_back()
    assert (home.facts(), [path.exists() for path in replaced]) == (wanted, [True, False, True, True, True])


def test_shelved_games_outlive_the_only_backup_that_names_them_and_its_damage_is_named(home):
    for _ in range(6):
        home.table.start(Toy, Setup(), HOST)
        home.table.submit(roll(1, 1, 2), HOST, uid=str(next(home.numbers)))
    home.back_up()
    home.restart(home.ruin_backup, home.delete_database)
    for _ in range(4):
        home.back_up()
    assert [loss.kind for loss in home.bring_it_back()] == [Lost.BACKUP]
    assert home.facts() == {("move", uid) for uid in "123"}


def test_a_loss_that_the_second_release_left_undecided_is_mended(home, monkeypatch):
    home.teach_dice()
    home.back_up()
    home.folder.profile.unlink()
    home.enter_card()
    with monkeypatch.context() as patch:
        patch.setattr(backups, "examine_profile", lambda folder: [])
        backup = keep_backup(home.table.database, home.folder)
    backup.rename(backup.with_name("interim-000001.zip"))
    home.restart(home.delete_database)
    home.bring_it_back()
    assert home.tally == {"card": 1, "dice": 1}
