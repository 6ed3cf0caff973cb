"""Cards, dice and cubes on offer, and the buttons that confirm them."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from companion.games.commands import Command
from companion.games.messages import Message, RefusalError, say
from companion.games.space_base import words
from companion.games.space_base.cards.card import SECTOR_13, SECTORS, Card
from companion.games.space_base.cards.catalogue import base_cards
from companion.games.space_base.commands import Buy, BuyCube, BuyDie, Cure, Draft, Forecast, Pick
from companion.games.space_base.console import Spot
from companion.games.space_base.dice import PRICES
from companion.games.space_base.play import buying, extras, opening, picks
from companion.games.space_base.play.dispatch import carry_out, refusal_of
from companion.games.space_base.play.game import Game
from companion.games.space_base.saga import Rule
from companion.games.space_base.state import Task, Turn
from companion.games.space_base.views.questions import FACES
from companion.games.space_base.views.sheet_types import CubeOffer, Deal, DieOffer, Extras, Offer, Quote, Shop
from companion.games.space_base.views.types import Button


def as_last_turn_ended(game: Game, index: int) -> Game:
    """Near enough to list a forgotten purchase. Backdating then checks it against the real past."""
    last = game.seat(index).last_turn
    if last is None or last.bought:
        raise RefusalError(say("No purchase is missing from your last turn."))
    past = game.fork()
    past.update(turn=Turn(number=last.turn, active=index, dice=(1, 1)), winners=(), held=())
    past.update_seat(index, goods=last.goods)
    return past


def shop(game: Game, index: int, task_id: str | None) -> Shop:
    task = buying.task_of(game, index, task_id)

    def offer(card: Card, sector: int) -> Offer:
        # Only ships that the story has dealt out can be in a hand.
        hand = _may_be_in_hand(game, card, task) and card.id not in base_cards()
        try:
            buying.terms(game, index, card, sector, task, hand=hand)
        except RefusalError as refusal:
            return Offer(card, sector, buying.price_of(card, task, hand=False), refusal.message)
        return Offer(card, sector, buying.price_of(card, task, hand=False), None)

    cards = [card for card in _unowned(game) if buying.suits(card, task)]
    console = game.seat(index).console
    return Shop(
        title=say("You may: %(effect)s", effect=words.effect(task.effect)) if task else say("Buy a card"),
        goods=game.seat(index).goods,
        offers=_offers(cards, lambda card: buying.sectors_for(card, task), offer),
        closed=tuple(
            sector
            for sector in SECTORS
            if not console.is_open(sector, game.cards) and offer(_ANY_SHIP.but(sector=sector), sector).refusal
        ),
    )


_ANY_SHIP = Card(id="any", name="any", cost=0)


def quote(game: Game, index: int, pick: Pick, task_id: str | None, *, forgotten: bool) -> Quote:
    task = buying.task_of(game, index, task_id)
    card = picks.card_of(game.fork(), index, pick)
    sector = picks.sector_of(pick, buying.sectors_for(card, task))
    hands = (False, True) if _may_be_in_hand(game, card, task) else (False,)
    tokens = (False, True) if buying.may_have_token(game, card, task) else (False,)
    base = Buy(seat=index, turn=game.turn.number, pick=pick, task=task_id)
    may_end = not forgotten and game.is_active(index) and game.turn.dice is not None
    displaced = game.seat(index).console.at(Spot(sector)) if sector != SECTOR_13 else ()
    return Quote(
        card=card,
        sector=sector,
        displaces=next((game.cards[held] for held in displaced if game.cards[held].is_ship), None),
        deals=tuple(
            _deal(game, card, task, base.but(hand=hand, token=token), may_end=may_end)
            for hand, token in product(hands, tokens)
            if not (hand and token)
        ),
        warnings=tuple(_warnings(game, index, card, task)),
    )


def extras_on_offer(game: Game, index: int) -> Extras:
    seat, turn = game.seat(index), game.turn.number
    forecast = seat.console.forecast
    empty = [number for number in FACES if number not in forecast]
    dice = (
        DieOffer(
            die,
            words.die(die),
            left,
            tuple(
                _button(game, words.numbers([price]), BuyDie(seat=index, turn=turn, die=die, price=price))
                for price in PRICES
            ),
        )
        for die, left in extras.dice_left(game).items()
    )
    cubes = (
        CubeOffer(
            cost,
            tuple(
                _button(game, words.numbers([n]), BuyCube(seat=index, turn=turn, cost=cost, number=n))
                for n in empty
            ),
        )
        for cost in seat.cube_slots
    )
    moves = (
        Button(
            say("From %(old)s to %(new)s", old=old, new=new),
            Forecast(
                seat=index, turn=turn, numbers=tuple(new if number == old else number for number in forecast)
            ),
        )
        for old, new in product(forecast, empty)
    )
    return Extras(tuple(dice), tuple(cubes), tuple(moves) if extras.may_move_cubes(game, index) else ())


def draft_shop(game: Game, index: int) -> Shop:
    def offer(card: Card, sector: int) -> Offer:
        refusal = refusal_of(game, _draft(game, index, Pick(card=card.id, sector=sector))) if sector else None
        return Offer(card, sector, card.cost or 0, refusal)

    ships = [
        card
        for card in _unowned(game)
        if card.kind == "ship" and card.level in opening.ships_drawn(game.setup)
    ]
    return Shop(
        say("Your first ships"), game.seat(index).goods, _offers(ships, picks.printed_sectors, offer), ()
    )


def draft_buttons(game: Game, index: int, pick: Pick) -> tuple[Button, ...]:
    return (_button(game, say("Station it"), _draft(game, index, pick)),)


def cure_shop(game: Game, index: int, overrun: int) -> Shop:
    seat = game.seat(index)
    level = seat.console.overrun.get(overrun)
    if level is None:
        raise RefusalError(say("Sector %(sector)s is not overrun.", sector=overrun))
    ships = [card for card in _unowned(game) if card.kind == "ship" and card.level in (0, level)]
    offers = _offers(ships, picks.printed_sectors, lambda card, sector: Offer(card, sector, 0, None))
    return Shop(say("Which ship was face down in sector %(sector)s?", sector=overrun), seat.goods, offers, ())


def cure_buttons(game: Game, index: int, chance: str, overrun: int, pick: Pick) -> tuple[Button, ...]:
    """Station or deploy; and each again in the other order, where that pays something else."""
    base = Cure(seat=index, chance=chance, overrun=overrun, pick=pick)
    sector = picks.sector_of(pick, picks.printed_sectors(picks.card_of(game.fork(), index, pick)))
    choices = [(say("Deploy it"), base.but(deploy=True))]
    if sector == overrun or game.seat(index).console.is_open(sector, game.cards):
        choices.insert(0, (say("Station it"), base))
    buttons = []
    for label, command in choices:
        buttons.append(_button(game, label, command))
        usual = _goods_after(game, command)
        for before, order in ((True, say("before the roll pays")), (False, say("after the roll has paid"))):
            if _goods_after(game, command.but(before=before)) not in (usual, None):
                buttons.append(Button(words.listed([label, order]), command.but(before=before)))
    return tuple(buttons)


def _goods_after(game: Game, command: Cure) -> object:
    trial = game.fork()
    try:
        carry_out(trial, command)
    except RefusalError:
        return None
    return trial.seat(command.seat).goods


def _draft(game: Game, index: int, pick: Pick) -> Draft:
    if game.setup.light_speed:
        return Draft(seat=index, done=False).but(picks=(*game.seat(index).drafted, pick))
    return Draft(seat=index, picks=(pick,))


def _button(game: Game, label: Message, command: Command) -> Button:
    return Button(label, command, refusal=refusal_of(game, command))


def _unowned(game: Game) -> list[Card]:
    owners = game.owners()
    return [] if game.setup.dice_only else [card for card in game.in_play.values() if card.id not in owners]


def _offers(
    cards: Iterable[Card], sectors: Callable[[Card], range], offer: Callable[[Card, int], Offer]
) -> tuple[Offer, ...]:
    offers = [
        offer(card, sector) if sector else Offer(card, 0, card.cost or 0, None)
        for card in cards
        for sector in ((0,) if card.missing else sectors(card))
    ]
    return tuple(
        sorted(offers, key=lambda o: (o.sector, o.card.kind == "colony", o.card.level, o.card.cost or 0))
    )


def _may_be_in_hand(game: Game, card: Card, task: Task | None) -> bool:
    return Rule.HAND in game.rules and card.kind == "ship" and not buying.is_free(task)


def _deal(game: Game, card: Card, task: Task | None, buy: Buy, *, may_end: bool) -> Deal:
    price = buying.price_of(card, task, hand=buy.hand)
    takes_all = task is None and card.kind != "upgrade" and not game.setup.dice_only
    ending = buy.but(end_turn=True)
    return Deal(
        hand=buy.hand,
        token=buy.token,
        price=price,
        lost=max(0, game.seat(buy.seat).goods.credits - price) if takes_all else 0,
        more=buy,
        end_turn=ending if may_end else None,
        refusal=refusal_of(game, buy),
    )


def _warnings(game: Game, index: int, card: Card, task: Task | None) -> Iterator[Message]:
    seat = game.seat(index)
    spare = seat.goods.credits - (card.cost or 0)
    if task is None and card.kind != "upgrade" and any(cost <= spare for cost in seat.cube_slots):
        yield say("Your spare credits would buy a forecast cube, if you buy that first.")
    if card.doubt:
        yield say("Check our figures against the card: %(doubt)s.", doubt=card.doubt)
    if card.reminder:
        yield say("Settle by hand: %(reminder)s", reminder=card.reminder)
