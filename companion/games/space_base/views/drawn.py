"""Naming a ship that came off a deck: during set-up, or when a cure turns it over."""

from companion.games.messages import RefusalError, say
from companion.games.space_base import words
from companion.games.space_base.cards.card import Card
from companion.games.space_base.commands import Cure, DraftShips, Pick
from companion.games.space_base.play import opening, picks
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
    ships = [card for card in unowned(game) if card.kind == "ship" and card.level in (0, level)]
    listed = offers(ships, picks.printed_sectors, lambda card, sector: Offer(card, sector, 0, None))
    return Shop(say("Which ship was face down in sector %(sector)s?", sector=overrun), seat.goods, listed, ())


def cure_buttons(game: RulesContext, index: int, chance: str, overrun: int, pick: Pick) -> tuple[Button, ...]:
    """Station or deploy; and each again in the other order, where that pays something else."""
    base = Cure(seat=index, chance=chance, overrun=overrun, pick=pick)
    sector = picks.sector_of(pick, picks.printed_sectors(picks.card_of(game.fork(), index, pick)))
    choices = [(say("Deploy it"), base.replace(deploy=True))]
    if sector == overrun or game.seat(index).console.is_open(sector, game.cards):
        choices.insert(0, (say("Station it"), base))
    buttons = []
    for label, command in choices:
        buttons.append(checked_button(game, label, command))
        usual = _goods_after(game, command)
        for before, order in ((True, say("before the roll pays")), (False, say("after the roll has paid"))):
            if _goods_after(game, command.replace(before=before)) not in (usual, None):
                buttons.append(Button(words.listed([label, order]), command.replace(before=before)))
    return tuple(buttons)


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
