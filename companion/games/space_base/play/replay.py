"""Playing a logged command on a changed past. Facts stand, and their owners are asked about any mismatch."""

from companion.games.commands import Command, Role, Roll
from companion.games.messages import say
from companion.games.space_base.model import commands as c
from companion.games.space_base.model.ids import Purpose, RequestId, in_turn
from companion.games.space_base.model.state import Mismatch
from companion.games.space_base.play import dispatch, ending, overruns, prizes, requests, rolls, timing, turns
from companion.games.space_base.play.context import RulesContext


def reapply(game: RulesContext, logged: Command) -> Command:
    """Returns the command as it was played, in its turn's present number."""
    game.replaying = True
    start = game.state
    reopened = bool(start.winners) and _outlasts_the_end(game, logged)
    if reopened:
        game.update(winners=(), stopped=None)
    won = _catch_up(game, logged)
    winners = start.winners if reopened else won
    command = _renumbered(game, logged)
    on_the_way, game.notes = game.notes, []
    dispatch.carry_out(game, command)
    game.notes += on_the_way
    if _is_turns_roll(logged) and not game.state.held:
        game.update_turn(logged_as=None if command == logged else timing.turn_meant(logged))
    if winners and game.turn.number > start.turn.number:
        game.update(winners=winners, stopped="overtaken")
    elif winners and start.stopped:
        game.update(winners=winners, stopped=start.stopped)
    _ask(game, command)
    return command


def _outlasts_the_end(game: RulesContext, command: Command) -> bool:
    """Moves made after what is now the end of the game stay on the boards, and do not change who won."""
    if isinstance(command, dispatch.AFTER_THE_END):
        return False
    return command.role is Role.FACT or game.state.stopped == "overtaken"


def _catch_up(game: RulesContext, command: Command) -> tuple[int, ...]:
    """Play on to the turn that the command shows was reached. Returns who won on the way."""
    if game.state.held and _needs_the_roll(command):
        rolls.release(game, forced=True)
    won: tuple[int, ...] = ()
    for _ in range(_turns_behind(game, command)):
        if not game.turn.closed:
            turns.end_unasked(game)
        if game.turn.closed:
            for index in game.seats if ending.verdict(game) else ():
                prizes.collect_undecided(game, index)
            won = won or ending.verdict(game)
            turns.next_turn(game)
    return won


def _turns_behind(game: RulesContext, command: Command) -> int:
    turn, meant = game.turn, timing.turn_meant(command)
    if not turn.number or meant is None or game.state.winners:
        return 0
    if _is_turns_roll(command):
        request = requests.blue(game)
        return int(request is None or request.rethrow or (request.awaited and turn.bought))
    ahead = meant - (turn.logged_as or turn.number)
    if _needs_own_turn(command) and command.seat is not None:
        seats_on = (command.seat - turn.active) % game.players
        return seats_on if seats_on <= ahead else 0
    return int(turn.closed and ahead > 0 and command.role is Role.FACT)


def _renumbered(game: RulesContext, command: Command) -> Command:
    """Turns change their numbers when a roll before them is inserted or withdrawn."""
    turn, meant = game.turn, timing.turn_meant(command)
    if meant is None or not turn.number:
        return command
    if _is_turns_roll(command) and (request := requests.blue(game)):
        return command.replace(request=request.id)
    if isinstance(command, c.Overrun):
        due = game.seat(command.seat).overrun_due
        return command.replace(turn=turn.number + bool(not due and overruns.coming(game)))
    if meant != turn.logged_as and (meant == turn.number or command.role is not Role.FACT):
        return command  # a choice for a roll that was withdrawn is refused, not moved to another roll
    changes = {field: in_turn(text, turn.number) for field, text in command if field in c.ID_FIELDS and text}
    numbered = isinstance(command, c.TurnCommand | c.Waive)
    return command.replace(**changes, **({"turn": turn.number} if numbered else {}))


def _ask(game: RulesContext, command: Command) -> None:
    key = command.key or ""
    for index, reason in dict(reversed(game.protests)).items():
        text = say("This no longer adds up: %(what)s %(why)s", what=game.notes[0], why=reason)
        others = (mismatch for mismatch in game.seat(index).mismatches if mismatch.key != key)
        game.update_seat(index, mismatches=(*others, Mismatch(key=key, text=text)))
        game.note(say("It stands, and %(name)s is asked. %(why)s", name=game.name(index), why=reason))


def _is_turns_roll(command: Command) -> bool:
    return isinstance(command, Roll) and RequestId.parse(command.request).purpose is Purpose.ROLL


def _needs_own_turn(command: Command) -> bool:
    if isinstance(command, c.Buy):
        return command.task is None
    if isinstance(command, c.Use):
        return command.face is not None
    return isinstance(command, c.BuyDie | c.BuyCube | c.EndTurn)


def _needs_the_roll(command: Command) -> bool:
    """Such a command shows that the throw was not held then, though an overrun now waits for a sector."""
    return isinstance(command, c.Purchase | c.EndTurn | c.Take | c.Collect | c.Cure | c.Use)
