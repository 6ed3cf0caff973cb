"""Dice as the camera would report them."""

from itertools import count

from companion.games.commands import Face
from companion.table.commands import IdentifyDie
from vision.dice import Die, Guess, TrayDie

ids = map(str, count())


def die(kind, face, *doubts, zone=None, runner_up=None, symbol=None):
    runners_up = (Guess(*runner_up, 0.3),) if runner_up else ()
    read = Die(kind, face, (0, 0, 9, 9), 0.9, doubts, runners_up, symbol=symbol)
    return TrayDie(next(ids), read, True, zone, b"jpeg")


def pair(first, second):
    return [die("blue", str(first)), die("blue", str(second)), die("patrol", "blank")]


def shows(query, seen, kind=None, face=None):
    return IdentifyDie(query=query.id, die=seen, shows=Face(kind=kind, face=face) if kind else None)
