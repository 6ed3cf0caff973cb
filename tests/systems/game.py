"""`python game.py DATA` prints the game on the table, having set one up if there was none.

It runs with the installed product, which may be an earlier release.
"""

import json
import sys
from pathlib import Path
from random import Random

from companion.games.bots import play_out
from companion.games.space_base import SpaceBase
from companion.table.commands import Actor
from companion.table.recovery.opening import open_table
from companion.table.storage.folder import DataFolder


def game_in(data):
    with open_table(DataFolder(Path(data))) as table:
        if table.snapshot.game is None:
            setup = SpaceBase.practice("base", ("José", "Teal"), Random(1))
            for command, _ in play_out(table.start(SpaceBase, setup, Actor("Host")).rules, Random(1)):
                table.submit(command, Actor("Host"))
                if table.snapshot.game.status.turn:
                    break
        game = table.snapshot.game
        return {
            "names": list(game.rules.names),
            "dice": sorted(die.face for die in game.dice),
            "tallies": [dict(each) for each in game.status.tallies],
        }


if __name__ == "__main__":
    print(json.dumps(game_in(sys.argv[1])))
