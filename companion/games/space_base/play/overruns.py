"""The neuromycelia marker, and the sectors that it overruns."""

from companion.games.messages import RefusalError, say
from companion.games.space_base.cards.card import SECTORS
from companion.games.space_base.model.commands import Overrun
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.model.state import DueOverrun
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.counting import without


def free_sectors(game: RulesContext, index: int) -> list[int]:
    console = game.seat(index).console
    return [sector for sector in SECTORS if console.is_open(sector, game.cards)]


def coming(game: RulesContext) -> int:
    """The level of the overrun that the next turn will bring, or 0."""
    return game.track.level(game.state.marker + 1) if Rule.NEUROMYCELIA in game.rules else 0


def awaited(game: RulesContext) -> tuple[int, ...]:
    return tuple(index for index, seat in enumerate(game.state.seats) if seat.overrun_due)


def advance(game: RulesContext) -> None:
    if Rule.NEUROMYCELIA not in game.rules:
        return
    level = coming(game)
    game.update(marker=game.state.marker + 1)
    if level:
        game.update_turn(overrun=level)
        game.note(say("Neuromycelia overrun! Everyone lays a level %(level)s card face down.", level=level))
    for index, seat in enumerate(game.state.seats):
        if level and index in game.playing:
            game.update_seat(index, overruns_due=(*seat.overruns_due, DueOverrun(game.turn.number, level)))
            settle(game, index, seat.overrun_plan)
        if seat.overrun_plan:
            game.update_seat(index, overrun_plan=None)


def settle(game: RulesContext, index: int, sector: int | None = None, turn: int | None = None) -> None:
    """Carry out a seat's overrun, by default its latest, if its sector is chosen or there is no choice."""
    due = [each for each in game.seat(index).overruns_due if turn in (None, each.turn)]
    free = free_sectors(game, index)
    if not due or (sector not in free and len(free) > 1):
        return
    game.update_seat(index, overruns_due=without(game.seat(index).overruns_due, due[-1:]))
    if free:
        chosen = sector if sector in free else free[0]
        game.rearrange(index, game.seat(index).console.with_overrun(chosen, due[-1].level))
        game.note(say("%(name)s's sector %(sector)s is overrun.", name=game.name(index), sector=chosen))
    else:
        game.note(say("%(name)s has no free sector, and draws no card.", name=game.name(index)))


def choose(game: RulesContext, command: Overrun) -> None:
    index, sector = command.seat, command.sector
    ahead = command.turn == game.turn.number + 1 and coming(game)
    if not (ahead or any(due.turn == command.turn for due in game.seat(index).overruns_due)):
        raise RefusalError(say("No overrun is waiting for your choice."))
    if sector not in free_sectors(game, index):
        raise RefusalError(say("Sector %(sector)s is already overrun or has a colony.", sector=sector))
    if ahead:
        game.update_seat(index, overrun_plan=sector)
        name = game.name(index)
        game.note(say("%(name)s picks sector %(sector)s for the coming overrun.", name=name, sector=sector))
    else:
        settle(game, index, sector, command.turn)
