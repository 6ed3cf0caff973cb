"""Each release left a zip of games, many in mid-turn, and beside it a `.jsonl` of what it found in them.

The first release's games hold every command that it had.
"""

import json
import shutil
import zlib
from functools import cache
from pathlib import Path
from random import Random

import pytest

from companion.games.bots import next_commands
from companion.games.space_base.model.commands import Finish
from companion.table.commands import Actor, GoBack, IdentifyDie, Undo
from companion.table.recovery.opening import open_table
from companion.table.storage.folder import DataFolder
from companion.table.storage.losses import undecided

FORMATS = Path(__file__).parent
FACTS = [
    json.loads(line) | {"sample": path.with_suffix(".zip")}
    for path in sorted(FORMATS.glob("*/*.jsonl"))
    for line in path.read_text().splitlines()
]
HOST = Actor("Amber")
DICE_ONLY = 9
"""The first release's game that only its players can end."""


def each(games):
    names = [f"{facts['sample'].parent.name}-{facts['rules']}-{facts['game']}" for facts in games]
    return pytest.mark.parametrize("facts", games, ids=names)


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    @cache
    def upgraded(sample):
        folder = DataFolder(tmp_path_factory.mktemp("data"))
        shutil.unpack_archive(sample, folder.path)
        with open_table(folder) as table:
            assert undecided(table.database) == []
        return folder.path

    return upgraded


@pytest.fixture
def table(upgraded, facts, tmp_path):
    with open_table(DataFolder(shutil.copytree(upgraded(facts["sample"]), tmp_path / "data"))) as table:
        yield table


@each(FACTS)
def test_a_game_reads_as_it_did_whatever_the_rules_version(table, facts):
    game = table.past_game(facts["game"])
    entries = game.log.latest(1000)[::-1]
    names = sorted(facts["counters"][0])
    counters = [
        [{name: seat.get(name) for name in names} for seat in game.rules.status(state).tallies]
        for state in (game.log.state(entry.id) for entry in entries if entry.move)
    ]
    notes = "\n".join(str(note) for entry in entries for note in entry.notes)
    status = game.status
    assert [{name: seat[name] for name in names} for seat in status.tallies] == facts["counters"]
    assert (len(entries), status.turn, status.over) == (facts["entries"], facts["turn"], facts["over"])
    assert list(status.winners) == facts["winners"]
    assert zlib.crc32(json.dumps(counters).encode()) == facts["counters_crc"]
    assert zlib.crc32(notes.encode()) == facts["notes_crc"]


@each(FACTS)
def test_every_command_parses_and_every_state_can_be_shown(table, facts):
    game = table.past_game(facts["game"])
    moves = [entry for entry in game.log.latest(1000) if entry.move and entry.move.parent]
    assert all(game.log.command(entry.move).type for entry in moves)
    assert all(game.rules.view(game.log.state(entry.id), 0) for entry in moves)


@each(FACTS)
def test_going_back_to_the_start_can_be_undone(table, facts):
    table.resume(facts["game"])
    before = table.snapshot.game.state
    table.submit(GoBack(entry=1), HOST)
    assert table.snapshot.game.state != before
    table.submit(Undo(), HOST)
    assert table.snapshot.game.state == before


@each([facts for facts in FACTS if not facts["over"] and facts["rules"] != "great-expanse"])
def test_a_game_left_in_mid_turn_plays_on_to_its_end(table, facts):
    game = table.past_game(facts["game"])
    bot, state = game.rules.bot(Random(0)), game.state
    table.resume(game.id)
    for _ in range(5000):
        if (status := game.rules.status(state)).over:
            break
        command = next_commands(game.rules, bot, state)[0]
        if facts["game"] == DICE_ONLY and status.turn > facts["turn"] + 1:
            command = Finish(winners=[0])
        if status.turn <= facts["turn"] + 1:  # where old moves and new ones meet in one log
            table.submit(command, HOST)
            state = table.snapshot.game.state
        else:
            state = game.rules.apply(state, command).state
    assert status.over, f"turn {status.turn}: {command!r}"


@each(FACTS[:1])
def test_a_throw_that_waited_behind_a_doubtful_one_is_still_counted(table):
    turn = table.snapshot.game.status.turn
    [query] = table.snapshot.game.tray.queries
    table.submit(IdentifyDie(query=query.id, die="die-1-0", shows={"kind": "blue", "face": "5"}), HOST)
    game = table.snapshot.game
    assert (game.status.turn, game.state.turn.dice, game.tray.waiting) == (turn + 1, (6, 1), ())
