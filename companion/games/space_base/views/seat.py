"""What one player's phone shows."""

from collections.abc import Iterator
from typing import get_args

from companion.games.messages import Message, say
from companion.games.space_base.cards.card import SECTOR_13, SECTORS
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.cards.goods import Preference
from companion.games.space_base.model import words
from companion.games.space_base.model.allocation import Line
from companion.games.space_base.model.chances import FACES
from companion.games.space_base.model.commands import ClaimHit, EndTurn, Prefer, Use
from companion.games.space_base.model.console import Spot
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
    end_turn = Button(say("End turn") if turn.bought else say("Pass"), EndTurn(seat=index, turn=turn.number))
    last = seat.last_turn
    held = (game.cards[card] for card, _ in console.placed())
    return SeatView(
        seat=index,
        name=game.name(index),
        goods=seat.goods,
        preferences=tuple(
            Button(words.preference(taste), Prefer(seat=index, preference=taste), taste == seat.preference)
            for taste in get_args(Preference)
        ),
        questions=tuple(questions.questions(game, index)),
        lapsed=tuple(questions.task_question(game, index, task) for task in seat.lapsed if playing),
        gained=tuple(gained.gained(game, index)),
        may_collect=_may_collect(game, index),
        sectors=tuple(_sectors(game, index)),
        upgrades=_held(game, index, Spot(SECTOR_13)),
        green=console.green,
        dice=tuple(_dice(game, index)),
        forecast=console.forecast,
        cube_slots=seat.cube_slots,
        may_move_forecast=forecasts.may_move_cubes(game, index),
        abilities=tuple(_ability(game, index, use) for use in abilities.usable(game, index)),
        incomplete=()
        if game.setup.dice_only
        else tuple(card for card in held if card.unknown or card.missing),
        may_shop=spending,
        may_buy_card=spending and not turn.bought,
        end_turn=end_turn if spending else None,
        forgotten=last.turn if playing and last and not last.bought else None,
    )


def _may_collect(game: RulesContext, index: int) -> Message | None:
    roll = allocating.turn_roll(game, index)
    if roll is None or not game.setup.dice_only:
        return None
    first, second = roll.dice
    offered = say(
        "sectors %(first)s and %(second)s, or sector %(sum)s", first=first, second=second, sum=first + second
    )
    if not game.is_active(index):
        return say("Collect your deployed ships in %(sectors)s.", sectors=offered)
    console = game.seat(index).console
    if closed := sorted(
        {first, second, first + second}.intersection({*console.overrun, *_colonies(game, index)})
    ):
        return say(
            "Collect your station in %(sectors)s. Closed: %(closed)s.",
            sectors=offered,
            closed=words.numbers(closed),
        )
    return say("Collect your station in %(sectors)s.", sectors=offered)


def _colonies(game: RulesContext, index: int) -> list[int]:
    return [sector for sector in SECTORS if game.seat(index).console.has_colony(sector, game.cards)]


def _sectors(game: RulesContext, index: int) -> Iterator[SectorView]:
    seat = game.seat(index)
    latest = gained.latest_turn(game)
    rolls = (entry for entry in seat.receipts if entry.kind == "roll" and entry.turn >= latest)
    paid = {line.sector for roll in rolls for line in roll.lines if _pays(game, roll, line)}
    for sector in SECTORS:
        yield SectorView(
            number=sector,
            station=next(iter(_held(game, index, Spot(sector))), None),
            deployed=_held(game, index, Spot(sector, deployed=True)),
            overrun=seat.console.overrun.get(sector, 0),
            paid=sector in paid,
        )


def _pays(game: RulesContext, roll: RollReceipt, line: Line) -> bool:
    if any(line.goods) or game.setup.dice_only:
        return True
    return any(
        roll.cubes.get(card.id, 0) > 0
        or card.by_hand
        or card.icons.intersection(e.icon for e in roll.errands)
        for card in map(game.cards.__getitem__, line.cards)
    )


def _held(game: RulesContext, index: int, spot: Spot) -> tuple[HeldCard, ...]:
    console, held = game.seat(index).console, []
    for card_id in console.at(spot):
        card, cubes = game.cards[card_id], console.cubes.get(card_id, 0)
        if ability := card.side(deployed=spot.deployed).ability:
            ready = cubes >= ability.price(game.players)
            held.append(
                HeldCard(card, spot.deployed, cubes, ability.capacity(game.players), ability.linked, ready)
            )
        else:
            held.append(HeldCard(card, spot.deployed, cubes=0, squares=0, linked=False, ready=False))
    return tuple(held)


def _dice(game: RulesContext, index: int) -> Iterator[DieView]:
    seat, now = game.seat(index), game.turn.number
    turns = () if game.state.winners else (now, gained.latest_turn(game))
    for die in dict.fromkeys(seat.dice):
        may_throw = [when for when in turns if plutonium.rollable(game, index, Hit(when, die))]
        yield DieView(
            die=die,
            label=words.die(die),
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
    return AbilityView(game.cards[use.card], use.effects, buttons, urgent=use.has(Icon.WIN))
