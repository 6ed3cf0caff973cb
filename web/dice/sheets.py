"""The sheets on which dice are named and corrected."""

from typing import Annotated

from flask import abort
from pydantic import Field

from companion.games.commands import Face
from companion.games.messages import RefusalError, say
from companion.table.dice.camera_dice import latest_camera_dice
from companion.table.history.pending import expected_faces
from companion.table.history.snapshot import RolledDie
from vision.dice import TrayDie
from web.games.pages import At, Context, checked
from web.services import services


def _as_seen(die_id: str) -> TrayDie | None:
    """A die as the camera read it, while its picture is remembered."""
    landing = services().table.pictures.landing_of(die_id)
    return landing[1] if landing else None


def is_provisional(rolled: RolledDie) -> bool:
    """Whether a rolled die is a symbol that rests on a single answer, and so is marked for a second look."""
    seen = _as_seen(rolled.id)
    return seen is not None and seen.die.provisional and seen.die.face == rolled.face


def _all_dice(at: At) -> Context:
    return {"rolled": [(die, _as_seen(die.id)) for die in at.game.dice]}


def _fix_die(at: At, key: str, die: Annotated[int, Field(ge=0)]) -> Context:
    answered = at.game.answered(key)
    if answered is None or die >= len(answered[0].dice):
        raise RefusalError(say("That is no longer part of the game."))
    roll, asked = answered
    wrong, likely = roll.dice[die], expected_faces(asked)
    needs = [need for need in asked.needs if need.kind == wrong.kind or need.count is None]
    faces = [Face(kind=need.kind, face=face) for need in needs for face in need.faces]
    fixes = [
        (face, roll.replace(dice=(*roll.dice[:die], face.replace(zone=wrong.zone), *roll.dice[die + 1 :])))
        for face in sorted(faces, key=lambda face: face not in likely)
    ]
    ids = (each.id for each in latest_camera_dice(at.game) if (each.roll, each.place) == (key, die))
    return {"roll": roll, "asked": asked, "wrong": wrong, "fixes": fixes, "seen": _as_seen(next(ids, ""))}


def _name_die(at: At, query: str, die: str) -> Context:
    asked = next((each for each in at.game.tray.queries if each.id == query), None)
    if asked is None:
        raise RefusalError(say("That throw has already been settled."))
    seen = next((each for each in asked.dice if each.id == die), None)
    requests = (asked.request, *(at.game.requests if seen else ()))  # it may belong to another roll
    needs = {need.kind: need for request in requests for need in request.needs}
    return {"query": asked, "seen": seen, "die_id": die, "needs": needs.values()}


def _zones(at: At) -> Context:
    return {} if len(at.game.rules.names) > 1 else abort(404)


SHEETS = {
    "all_dice": checked(_all_dice),
    "fix_die": checked(_fix_die),
    "name_die": checked(_name_die),
    "zones": checked(_zones),
}
