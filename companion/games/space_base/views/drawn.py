"""Naming a ship that came off a deck: during set-up, or when a cure turns it over."""

from collections.abc import Iterator

from companion.games.messages import Message, RefusalError, say
from companion.games.space_base.cards.card import Card
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import Cure, DraftShips, Pick
from companion.games.space_base.model.state import PrizeReceipt
from companion.games.space_base.play import curing, opening, picks, prizes
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.dispatch import carry_out, refusal_of
from companion.games.space_base.views.offers import checked_button, offers, unowned
from companion.games.space_base.views.sheet_types import Offer, Shop
from companion.games.space_base.views.types import Button


def draft_shop(game: RulesContext, index: int) -> Shop:
    def offer(card: Card, sector: int) -> Offer:
        refusal = refusal_of(game, _draft(game, index, Pick(card=card.id, sector=sector))) if sector else None
        return Offer(card, sector, card.cost or 0, refusal)

    ships = [
        card
        for card in unowned(game)
        if card.kind == "ship" and card.level in opening.ships_drawn(game.setup)
    ]
    return Shop(
        say("Your first ships"), game.seat(index).goods, offers(ships, picks.printed_sectors, offer), ()
    )


def draft_buttons(game: RulesContext, index: int, pick: Pick) -> tuple[Button, ...]:
    return (checked_button(game, say("Station it"), _draft(game, index, pick)),)


def cure_shop(game: RulesContext, index: int, overrun: int) -> Shop:
    seat = game.seat(index)
    level = seat.console.overrun.get(overrun)
    if level is None:
        raise RefusalError(say("Sector %(sector)s is not overrun.", sector=overrun))
    ships = [card for card in unowned(game) if card.kind == "ship"]
    listed = offers(
        ships,
        picks.printed_sectors,
        lambda card, sector: Offer(card, sector, 0, curing.wrong_level(card, level)),
    )
    listed = tuple(sorted(listed, key=lambda offer: (offer.sector, offer.refusal is not None)))
    return Shop(say("Which ship was face down in sector %(sector)s?", sector=overrun), seat.goods, listed, ())


def cure_buttons(game: RulesContext, index: int, prize: str, overrun: int, pick: Pick) -> tuple[Button, ...]:
    """Station or deploy, with each cube that could go back, and in each order that pays otherwise."""
    game, cubes = _at_prize(game, index, prize)
    card, console = picks.card_of(game.fork(), index, pick), game.seat(index).console
    query = curing.wrong_level(card, console.overrun.get(overrun, card.level))
    base = Cure(seat=index, prize=prize, overrun=overrun, pick=pick, confirmed=query is not None)
    sector = picks.sector_of(pick, picks.printed_sectors(card))
    choices = [(say("Deploy it"), base.replace(deploy=True))]
    if sector == overrun or console.is_open(sector, game.cards):
        choices.insert(0, (say("Station it"), base))
    buttons = []
    for action, placing in choices:
        for order, command in _orders(game, placing):
            for cube in cubes:
                returned = [say("return the cube on %(number)s", number=cube)] if cube else []
                label = words.listed([action, *order, *returned])
                if query:
                    label = say("%(query)s %(action)s anyway", query=query, action=label)
                buttons.append(checked_button(game, label, command.replace(cube=cube)))
    return tuple(buttons)


def _at_prize(game: RulesContext, index: int, prize_id: str) -> tuple[RulesContext, tuple[int | None, ...]]:
    """A fork on which the prize can be collected, and the cubes among which the player must choose."""
    seat = game.seat(index)
    prize = seat.receipt(prize_id)
    if not isinstance(prize, PrizeReceipt):
        raise RefusalError(say("That chance at sector 13 has passed."))
    console = prize.before.console
    cubes = console.forecast if prize.forecast and len(console.forecast) > 1 else (None,)
    if not prizes.is_open(game, index, prize):
        game = game.fork()
        alone = prize.replace(turn=game.turn.number)
        game.update_seat(index, console=console, receipts=(alone,), open_roll=prize.roll)
    return game, cubes


def _orders(game: RulesContext, cure: Cure) -> Iterator[tuple[list[Message], Cure]]:
    yield [], cure
    usual = _goods_after(game, cure)
    for before, order in ((True, say("before the roll pays")), (False, say("after the roll has paid"))):
        if _goods_after(game, cure.replace(before=before)) not in (usual, None):
            yield [order], cure.replace(before=before)


def _goods_after(game: RulesContext, command: Cure) -> object:
    trial = game.fork()
    try:
        carry_out(trial, command)
    except RefusalError:
        return None
    return trial.seat(command.seat).goods


def _draft(game: RulesContext, index: int, pick: Pick) -> DraftShips:
    if game.setup.light_speed:
        return DraftShips(seat=index, done=False).replace(picks=(*game.seat(index).drafted, pick))
    return DraftShips(seat=index, picks=(pick,))
