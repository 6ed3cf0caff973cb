"""Which dice the game is waiting for, and what they do."""

from companion.games.commands import Roll
from companion.games.dice import D6, PIPS, DiceNeed, DiceRequest
from companion.games.exobase import hazards, placement
from companion.games.exobase.agenda import DangerCheck, HazardRoll, TargetRoll
from companion.games.exobase.colony import Colony
from companion.games.exobase.questions import open_question
from companion.games.messages import Message, RefusalError, say


def wanted(colony: Colony) -> DiceRequest | None:
    def request(name: str, title: Message, count: int = 1) -> DiceRequest:
        need = DiceNeed(kind=D6.id, faces=PIPS, count=count)
        return DiceRequest(id=f"{colony.state.turn}:{name}", title=title, needs=(need,), seat=0)

    if colony.over or open_question(colony):
        return None
    match pending := colony.pending:
        case DangerCheck(founder=name):
            title = say("Danger check for %(name)s", name=name)
            return request(f"danger:{colony.pawn(name).placements}:{name}", title, pending.dice)
        case HazardRoll():
            return request("hazard", say("Hazard roll, plus %(day)s for the day", day=colony.state.day))
        case TargetRoll():
            title = say("Target roll %(number)s of %(total)s", number=pending.number, total=pending.of)
            return request(f"target:{pending.number}:{pending.attempt}", title)
    return None


def roll(colony: Colony, command: Roll) -> None:
    request, pending = wanted(colony), colony.pending
    if request is None or request.id != command.request:
        raise RefusalError(say("That roll is not wanted now."))
    shown = command.faces(D6.id)
    if not len(shown) == len(command.dice) == request.needs[0].count or not set(shown) <= set(PIPS):
        raise RefusalError(say("Those are not the dice for this roll."))
    faces = [int(face) for face in shown]
    colony.drop_pending()
    match pending:
        case DangerCheck():
            placement.check_danger(colony, pending, faces)
        case TargetRoll():
            hazards.roll_target(colony, pending, faces[0])
        case _:
            hazards.roll_hazard(colony, faces[0])
