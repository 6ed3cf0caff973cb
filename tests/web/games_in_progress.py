"""Puts a Space Base game on a table, some way in."""

from itertools import islice
from random import Random

from companion.games.bots import play_out
from companion.games.catalogue import GAMES
from companion.table.commands import Actor

NAMES = ("Amber", "Coral", "Teal")


def game_in_progress(table, names=NAMES, moves=30, variant="shroom-doom"):
    rules = next(rules for rules in GAMES.values() if variant in rules.variants)
    game = table.start(rules, rules.practice(variant, names, Random(1)), Actor("Host"))
    for command, _ in islice(play_out(game.rules, Random(1)), moves):
        table.submit(command, Actor("Host"))
    return table.snapshot.game


def adjust(seat, by=1):
    return {"type": "adjust", "seat": seat, "counter": "credits", "by": by}
