"""Moments of seeded bot games, for drawing pages and for showing them to a browser."""

from random import Random

from companion.games.bots import play_out
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import LAST_STORY_CARD
from companion.games.space_base.model.setup import SpaceBaseLibrary, SpaceBaseSetup
from companion.table.commands import Actor

NAMES = ("Amber", "Coral", "Teal", "Violet", "Lime", "Indigo", "Silver")
_SEEDS = range(20)


def setup_for(mode, players, **variants):
    """With our invented cards, which between them use every rule."""
    return SpaceBaseSetup(names=NAMES[:players], mode=mode, story=LAST_STORY_CARD, practice=True, **variants)


def bot_game(setup, seed):
    """The rules, and each command with the state after it."""
    rules = SpaceBase(SpaceBase.build_config(setup, SpaceBaseLibrary()))
    return rules, play_out(rules, Random(seed))


def commands_until(setup, wanted):
    """Those of a game, up to where the first seat's view is as wanted."""
    for seed in _SEEDS:
        rules, steps = bot_game(setup, seed)
        commands = []
        for command, state in steps:
            commands.append(command)
            if wanted(rules.view(state, 0)):
                return commands
    raise AssertionError("No seeded game reaches that situation.")


def play_until(table, setup, wanted):
    return replay(table, setup, commands_until(setup, wanted))


def replay(table, setup, commands=()):
    table.start(SpaceBase, setup, Actor(NAMES[0]))
    for command in commands:
        thrower = table.snapshot.game.status.active or 0
        table.submit(command, Actor(NAMES[thrower if command.seat is None else command.seat]))
    return table.snapshot.game
