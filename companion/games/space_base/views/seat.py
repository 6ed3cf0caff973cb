"""What one player's phone shows."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import get_args

from companion.games.messages import Message, say
from companion.games.space_base.cards.card import SECTOR_13, SECTORS
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.cards.goods import Preference
from companion.games.space_base.model import words
from companion.games.space_base.model.allocation import Line
from companion.games.space_base.model.chances import FACES
from companion.games.space_base.model.commands import ClaimHit, EndTurn, Prefer, Use
from companion.games.space_base.model.fleet import Fleet, Spot
from companion.games.space_base.model.state import Hit, RollReceipt
from companion.games.space_base.play import abilities, allocating, forecasts, plutonium
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.views import gained, questions
from companion.games.space_base.views.types import (
    AbilityView,
    Button,
    DieView,
    HeldCard,
    SeatView,
    SectorView,
)


def seat_view(game: RulesContext, index: int) -> SeatView:
    seat, turn = game.seat(index), game.turn
    console, playing = seat.console, not game.state.winners
    spending = playing and game.is_active(index) and turn.dice is not None and not turn.closed
    last = seat.last_turn
    return SeatView(
        seat=index,
        name=game.name(index),
        goods=seat.goods,
        preferences=_preferences(index, seat.preference),
        questions=tuple(questions.questions(game, index)),
        lapsed=tuple(questions.task_question(game, index, task) for task in seat.lapsed if playing),
        gained=tuple(gained.gained(game, index)),
        may_collect=_may_collect(game, index),
        sectors=sectors(game, index),
        paid=paid_sectors(game, index),
        upgrades=_held(game.fleet(index), Spot(SECTOR_13), console.cubes, game.players),
        green=console.green,
        dice=tuple(_dice(game, index)),
        forecast=console.forecast,
        cube_slots=seat.cube_slots,
        may_move_forecast=forecasts.may_move_cubes(game, index),
        abilities=tuple(_ability(game, index, use) for use in abilities.usable(game, index)),
        incomplete=() if game.setup.dice_only else game.fleet(index).incomplete,
        may_shop=spending,
        may_buy_card=spending and not turn.bought,
        end_turn=EndTurn(seat=index, turn=turn.number) if spending else None,
        forgotten=last.turn if playing and last and not last.bought else None,
    )


@cache
def _preferences(index: int, held: Preference) -> tuple[Button, ...]:
    return tuple(
        Button(words.preference(taste), Prefer(seat=index, preference=taste), taste == held)
        for taste in get_args(Preference)
    )


def _may_collect(game: RulesContext, index: int) -> Message | None:
    if not (game.setup.dice_only and (roll := allocating.turn_roll(game, index))):
        return None
    first, second = roll.dice
    offered = say(
        "sectors %(first)s and %(second)s, or sector %(sum)s", first=first, second=second, sum=first + second
    )
    if not game.is_active(index):
        return say("Collect your deployed ships in %(sectors)s.", sectors=offered)
    if closed := sorted({first, second, first + second} - game.fleet(index).open_sectors):
        return say(
            "Collect your station in %(sectors)s. Closed: %(closed)s.",
            sectors=offered,
            closed=words.numbers(closed),
        )
    return say("Collect your station in %(sectors)s.", sectors=offered)


def paid_sectors(game: RulesContext, index: int) -> tuple[int, ...]:
    latest = gained.latest_turn(game)
    rolls = (entry for entry in game.seat(index).receipts if entry.kind == "roll" and entry.turn >= latest)
    if game.setup.dice_only:  # we never hear which way the dice were taken
        return tuple(sorted({sector for roll in rolls for sector in (*roll.dice, sum(roll.dice))}))
    return tuple(sorted({line.sector for roll in rolls for line in roll.lines if _pays(game, roll, line)}))


def sectors(game: RulesContext, index: int) -> tuple[SectorView, ...]:
    console = game.seat(index).console
    return _sectors(
        game.fleet(index), tuple(console.cubes.items()), tuple(console.overrun.items()), game.players
    )


@lru_cache(maxsize=16)
def _sectors(
    fleet: Fleet, cubes: tuple[tuple[str, int], ...], overrun: tuple[tuple[int, int], ...], players: int
) -> tuple[SectorView, ...]:
    charges, levels = dict(cubes), dict(overrun)
    return tuple(
        SectorView(
            number=sector,
            station=next(iter(_held(fleet, Spot(sector), charges, players)), None),
            deployed=_held(fleet, Spot(sector, deployed=True), charges, players),
            overrun=levels.get(sector, 0),
        )
        for sector in SECTORS
    )


def _pays(game: RulesContext, roll: RollReceipt, line: Line) -> bool:
    if any(line.goods):
        return True
    return any(
        roll.cubes.get(card.id, 0) > 0
        or card.by_hand
        or card.icons.intersection(e.icon for e in roll.follow_ups)
        for card in map(game.cards.__getitem__, line.cards)
    )


def _held(fleet: Fleet, spot: Spot, charges: Mapping[str, int], players: int) -> tuple[HeldCard, ...]:
    held = []
    for card, side in fleet.piles.get(spot, ()):
        if ability := side.ability:
            cubes = charges.get(card.id, 0)
            ready = cubes >= ability.price(players)
            held.append(
                HeldCard(card, spot.deployed, cubes, ability.capacity(players), ability.linked, ready)
            )
        else:
            held.append(HeldCard(card, spot.deployed, cubes=0, squares=0, linked=False, ready=False))
    return tuple(held)


def _dice(game: RulesContext, index: int) -> Iterator[DieView]:
    seat, now = game.seat(index), game.turn.number
    turns = () if game.state.winners else (gained.latest_turn(game), now)
    for die in dict.fromkeys(seat.dice):
        may_throw = [when for when in turns if plutonium.rollable(game, index, Hit(when, die))]
        yield DieView(
            die=die,
            owned=seat.dice.count(die),
            on_console=seat.console.green.count(die.face),
            hit=ClaimHit(seat=index, turn=may_throw[0], die=die) if may_throw else None,
        )


def _ability(game: RulesContext, index: int, use: abilities.Usable) -> AbilityView:
    command = Use(seat=index, turn=game.turn.number, card=use.card, roll=use.roll)
    if use.has(Icon.SET_DIE):
        buttons = tuple(Button(words.numbers([face]), command.replace(face=face)) for face in FACES)
    else:
        buttons = (Button(words.effects(use.effects), command),)
    card, spot = game.cards[use.card], game.fleet(index).spots[use.card]
    return AbilityView(
        card, words.held(card, spot), spot.sector, use.effects, buttons, urgent=use.has(Icon.WIN)
    )
