"""Thrown dice: the turn's, a bonus roll, a seat's own roll or Plutonium."""

from contextlib import suppress

from companion.games.commands import Roll
from companion.games.dice import DiceRequest
from companion.games.messages import RefusalError, say
from companion.games.space_base.model import words
from companion.games.space_base.model.dice import BLUE, CLEAR, PATROL, SHIP
from companion.games.space_base.model.ids import Purpose, RequestId
from companion.games.space_base.model.state import Pair
from companion.games.space_base.play import allocating, granting, overruns, plutonium, requests, turns
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.counting import without
from companion.games.space_base.play.shipyard import ROW_LENGTH


def roll(game: RulesContext, command: Roll) -> None:
    wanted = RequestId.parse(command.request)
    if not game.turn.number or (wanted.turn != game.turn.number and wanted.purpose is not Purpose.BONUS_ROLL):
        raise _unexpected()
    match wanted.purpose, wanted.seat:
        case Purpose.ROLL | Purpose.REROLL, _:
            _blue(game, _open(requests.blue(game), command), command)
        case Purpose.PLUTONIUM, _:
            _plutonium(game, command)
        case Purpose.BONUS_ROLL, int(seat) if seat in game.seats:
            _bonus(game, seat, command)
        case Purpose.OWN_ROLL, int(seat) if seat in game.seats:
            _own(game, seat, _clear_dice(_open(requests.own_roll(game, seat), command), command))
        case _:
            raise _unexpected()


def release(game: RulesContext) -> None:
    """Play the throws that an earlier release was holding, once every overrun has its sector."""
    held = game.state.held
    if held and not overruns.awaited(game):
        game.update(held=())
        for command in held:
            trial = game.fork()
            with suppress(RefusalError):
                if RequestId.parse(command.request).turn > game.turn.number:
                    turns.end_unasked(trial)
                roll(trial, command)
                game.adopt(trial)


def land(game: RulesContext, dice: Pair) -> None:
    """Pay everyone for the turn's dice."""
    turns.clear_last_turn(game)
    game.update(turn=game.turn.replace(dice=dice), counted=())
    for index in game.playing:
        allocating.pay_roll(game, index, game.turn.roll_id, dice, bonus=False)


def next_patrol_spot(rows: tuple[int, int, int]) -> Pair | None:
    """The level and column: the leftmost column with a gap, from level 3 down."""
    level = min((3, 2, 1), key=lambda level: rows[level - 1])
    return (level, rows[level - 1] + 1) if rows[level - 1] < ROW_LENGTH else None


def _unexpected() -> RefusalError:
    return RefusalError(say("The game is not waiting for those dice."))


def _open(request: DiceRequest | None, command: Roll) -> DiceRequest:
    if request is None or request.id != command.request:
        raise _unexpected()
    return request


def _blue(game: RulesContext, request: DiceRequest, command: Roll) -> None:
    dice = _blue_dice(request, command, () if request.rethrow else game.turn.set_dice)
    name = game.name(request.seat or 0)
    game.note(say("%(name)s rolls %(first)s and %(second)s.", name=name, first=dice[0], second=dice[1]))
    if command.faces(PATROL) == [SHIP] and any(need.kind == PATROL for need in request.needs):
        _place_patrol_token(game)
    land(game, dice)


def _blue_dice(request: DiceRequest, command: Roll, set_dice: tuple[int, ...]) -> Pair:
    """A set die may be given along with the thrown one, or left out."""
    thrown = command.faces(BLUE)
    if set_dice and len(thrown) == 2:
        thrown = list(without(thrown, map(str, set_dice)))
    for need in request.needs:
        _check(request, thrown if need.kind == BLUE else command.faces(need.kind), need.kind)
    first, second, *_ = *set_dice, *map(int, thrown[: 2 - len(set_dice)])
    return first, second


def _clear_dice(request: DiceRequest, command: Roll) -> Pair:
    _check(request, command.faces(CLEAR), CLEAR)
    first, second = map(int, command.faces(CLEAR))
    return first, second


def _check(request: DiceRequest, faces: list[str], kind: str) -> None:
    need = next(need for need in request.needs if need.kind == kind)
    if len(faces) != need.count or not set(faces) <= set(need.faces):
        raise RefusalError(say("Those are not the dice for this roll: %(roll)s.", roll=request.title))


def _place_patrol_token(game: RulesContext) -> None:
    rows = game.state.patrol
    spot = next_patrol_spot(rows)
    if spot is None:
        game.note(say("Every shipyard card already has a patrol token."))
        return
    level, column = spot
    game.update(patrol=(*rows[: level - 1], column, *rows[level:]))
    game.update_turn(patrol=spot)
    game.note(words.patrol_spot(level, column))


def _plutonium(game: RulesContext, command: Roll) -> None:
    if requests.plutonium(game) is None:
        raise _unexpected()
    if command.request in game.turn.throws:
        raise RefusalError(say("Those dice have been counted already."))
    plutonium.throw(game, command)


def _bonus(game: RulesContext, index: int, command: Roll) -> None:
    dice = _clear_dice(requests.bonus(game, index, command.request), command)
    seat = game.seat(index)
    if task := seat.task(command.request):
        granting.finish_task(game, index, task)
    elif game.replaying and not seat.receipt(command.request):
        game.protest(index, say("No bonus roll was earned."))
        game.update_seat(index, spent=(*seat.spent, command.request))
    else:
        raise _unexpected()
    name = game.name(index)
    game.note(
        say("%(name)s's bonus roll is %(first)s and %(second)s.", name=name, first=dice[0], second=dice[1])
    )
    allocating.pay_roll(game, index, command.request, dice, bonus=True)


def _own(game: RulesContext, index: int, dice: Pair) -> None:
    game.note(
        say(
            "%(name)s's own roll is %(first)s and %(second)s.",
            name=game.name(index),
            first=dice[0],
            second=dice[1],
        )
    )
    game.update_seat(index, own_dice=dice)
