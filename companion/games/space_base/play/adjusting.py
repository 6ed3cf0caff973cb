"""Changes by hand, for when the table and the tracker disagree. They ask only that the result be possible."""

from companion.games.messages import Message, RefusalError, say
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import (
    Adjust,
    AdjustCard,
    AdjustCubes,
    AdjustDice,
    AdjustForecast,
    AdjustOverrun,
    AdjustTable,
    LetStand,
)
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.model.setup import GOAL
from companion.games.space_base.model.state import CUBE_COSTS
from companion.games.space_base.play import defining, forecasts, overruns, picks
from companion.games.space_base.play.context import RulesContext


def counter(game: RulesContext, command: Adjust) -> None:
    index = command.seat
    before = game.seat(index).goods.count_of(command.counter)
    after = (before if command.to is None else command.to) + command.by
    if after < 0 and not game.replaying:
        raise RefusalError(say("That cannot go below 0."))
    after = max(after, 0)
    change = say(
        "%(counter)s from %(before)s to %(after)s",
        counter=words.counter(command.counter),
        before=before,
        after=after,
    )
    _note(game, index, change)
    game.change_goods(index, Goods.only(command.counter, after - before), say("By hand"))
    if command.counter == "vp" and after < GOAL <= before:  # so the goal was never really reached
        game.update(last_round=any(seat.goods.vp >= GOAL for seat in game.state.seats))


def let_stand(game: RulesContext, command: LetStand) -> None:
    mismatches = game.seat(command.seat).mismatches
    others = tuple(mismatch for mismatch in mismatches if mismatch.key != command.move)
    if others == mismatches:
        raise RefusalError(say("That has been settled already."))
    game.update_seat(command.seat, mismatches=others)
    game.note(say("%(name)s lets it stand.", name=game.name(command.seat)))


def card(game: RulesContext, command: AdjustCard) -> None:
    index = command.seat
    console = game.seat(index).console
    held = console.find(command.card) is not None
    moved = game.cards[command.card] if held else game.in_play.get(command.card)
    if moved is None or not (held or command.sector):
        raise RefusalError(say("There is no such card in this game."))
    if not held and moved.kind != "start":
        picks.require_unowned(game, moved)
    console, name = console.without(moved.id), words.held(moved, console.find(moved.id))
    if command.sector is None:
        _note(game, index, say("%(card)s is taken off", card=name))
    else:
        spot = Spot(command.sector, command.deployed)
        defining.require_fit(moved, spot)
        if not spot.deployed and not console.is_open(spot.sector, game.cards):
            raise RefusalError(
                say("Sector %(sector)s is already overrun or has a colony.", sector=spot.sector)
            )
        console = console.with_card(moved.id, spot)
        _note(game, index, say("%(card)s goes to sector %(sector)s", card=name, sector=spot.sector))
    game.rearrange(index, console)
    overruns.settle(game, index)


def cubes(game: RulesContext, command: AdjustCubes) -> None:
    index = command.seat
    console = game.seat(index).console
    capacity = console.capacity(command.card, game.cards, game.players)
    if console.find(command.card) is None or command.cubes > capacity:
        raise RefusalError(say("That card holds at most %(capacity)s there.", capacity=capacity))
    game.rearrange(
        index, console.with_cubes({command.card: command.cubes - console.cubes.get(command.card, 0)})
    )
    _note(
        game,
        index,
        say("charges on %(card)s: %(cubes)s", card=game.card_name(index, command.card), cubes=command.cubes),
    )


def overrun(game: RulesContext, command: AdjustOverrun) -> None:
    index, sector = command.seat, command.sector
    game.require_rule(Rule.NEUROMYCELIA)
    console = game.seat(index).console
    if console.has_colony(sector, game.cards):
        raise RefusalError(say("Sector %(sector)s has a colony.", sector=sector))
    game.rearrange(index, console.with_overrun(sector, command.level))
    if command.level:
        _note(game, index, say("sector %(sector)s is overrun", sector=sector))
        if sector not in console.overrun:  # a card laid by hand is the one that an overrun was waiting for
            game.update_seat(index, overruns_due=game.seat(index).overruns_due[1:])
    else:
        _note(game, index, say("sector %(sector)s is not overrun", sector=sector))
    overruns.settle(game, index)


def dice(game: RulesContext, command: AdjustDice) -> None:
    index, die = command.seat, command.die
    game.require_rule(Rule.GREEN_DICE if die.green else Rule.PLUTONIUM)
    if command.on_console > (command.owned if die.green else 0) or (die.kind == "green") != bool(die.green):
        raise RefusalError(say("Only green dice that you own show arrows and lie on the console."))
    seat = game.seat(index)
    green = [face for face in seat.console.green if face != die.green] + [die.face] * command.on_console
    game.update_seat(
        index,
        dice=tuple(sorted([other for other in seat.dice if other != die] + [die] * command.owned)),
        console=seat.console.replace(green=tuple(sorted(green))),
    )
    _note(game, index, say("%(count)s of %(die)s", count=command.owned, die=words.die(die)))


def forecast(game: RulesContext, command: AdjustForecast) -> None:
    index = command.seat
    game.require_rule(Rule.SECTOR_13)
    slots = game.seat(index).cube_slots
    forecasts.place_cubes(game, index, command.numbers)
    # As in play, the dearest cubes are the last to leave their slots and the first to return.
    by_claim = sorted(CUBE_COSTS, key=lambda cost: (cost in slots, cost))
    game.update_seat(index, cube_slots=tuple(sorted(by_claim[len(command.numbers) - 1 :])))
    _note(game, index, say("forecast cubes on %(numbers)s", numbers=words.numbers(sorted(command.numbers))))


def table(game: RulesContext, command: AdjustTable) -> None:
    if command.story is not None:
        game.card_index.campaign(command.story).require_unlocked(game.setup.mode)
    changes = {name: value for name, value in command if name in _TABLE_PARTS and value is not None}
    if not changes:
        raise RefusalError(say("Nothing was changed."))
    game.note(say("By hand: %(change)s.", change=tuple(_TABLE_PARTS[name] for name in changes)))
    if (active := changes.pop("active", game.turn.active)) != game.turn.active:
        game.require_playing(active)
        game.update_turn(active=active)
    game.update(**changes)


_TABLE_PARTS = {
    "marker": say("the neuromycelia marker"),
    "patrol": say("the shipyard's patrol tokens"),
    "active": say("whose turn it is"),
    "last_round": say("whether this is the last round"),
    "track": say("the neuromycelia track"),
    "story": say("the story card"),
}


def _note(game: RulesContext, index: int, change: Message) -> None:
    game.note(say("By hand, for %(name)s: %(change)s.", name=game.name(index), change=change))
