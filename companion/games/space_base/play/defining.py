"""Adding, correcting and naming cards in mid-game."""

from companion.games.messages import RefusalError, say
from companion.games.space_base.cards.card import SECTOR_13, Card, require_room
from companion.games.space_base.cards.catalogue import built_in_cards
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import Define, IdentifyCard
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.model.hands import DealCard
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.play import picks
from companion.games.space_base.play.context import RulesContext


def describes_stand_in(card: Card) -> bool:
    """Otherwise it becomes a card of its own."""
    return card.unknown and card.name == picks.UNKNOWN_NAME


def define(game: RulesContext, command: Define) -> None:
    card, stand_in = command.card, command.replaces
    if not describes_stand_in(card):
        stand_in = stand_in or (card.id if card.unknown and card.id in game.cards else None)
        # A twin that somebody holds is another card with the same figures.
        twins = (twin for twin in command.twins(game.cards.values()) if twin.id not in game.owners())
        card = next(twins, None) or command.among(game.cards, game.state.story)
        if card.id not in game.cards:
            require_room(len(game.cards) + 1 - len(built_in_cards()))
    owner = game.owners().get(stand_in or "")
    if (stand_in and owner is None) or (describes_stand_in(card) and card.id not in game.cards):
        raise RefusalError(say("Nobody has the card that this one should replace."))
    game.note(say("%(card)s now reads: %(side)s.", card=words.card(card), side=words.side(card.station)))
    _redefine(game, card)
    if stand_in and stand_in != card.id and owner is not None:
        identify(game, IdentifyCard(seat=owner, held=stand_in, card=card.id))
    if command.hand is not None and card.kind == "ship":
        deal(game, DealCard(card=card.id, hand=command.hand))


def deal(game: RulesContext, command: DealCard) -> None:
    card, hand = game.in_play.get(command.card), command.hand
    game.require_rule(Rule.HAND)
    if card is None or card.kind != "ship":
        raise RefusalError(say("Only this game's ships can be in a hand."))
    if hand is None:
        game.note(say("%(card)s is in nobody's hand.", card=card.short_name))
    elif hand == "shared":
        game.note(say("%(card)s is in everyone's hand.", card=card.short_name))
    else:
        game.seat(hand)
        game.note(say("%(card)s is in %(name)s's hand.", card=card.short_name, name=game.name(hand)))
    hands = {**game.state.hands, card.id: hand}
    game.update(hands={held: holder for held, holder in sorted(hands.items()) if holder is not None})


def identify(game: RulesContext, command: IdentifyCard) -> None:
    index = command.seat
    spot = game.seat(index).console.find(command.held)
    card = game.in_play.get(command.card)
    if spot is None or card is None:
        raise RefusalError(say("There is no such card in this game."))
    picks.require_unowned(game, card)
    require_fit(card, spot)
    old = game.cards[command.held]
    if old.unknown and card.missing:
        card = card.completed_from(old.replace(name="", kind=card.kind))
        game.define(card)
    game.note(
        say(
            "%(name)s's card in sector %(sector)s is %(card)s.",
            name=game.name(index),
            sector=spot.sector,
            card=card.short_name,
        )
    )
    console = game.seat(index).console
    game.rearrange(
        index, console.renamed({old.id: card.id}).with_cubes({card.id: console.cubes.get(old.id, 0)})
    )
    _pay_difference(game, index, old, card)


def require_fit(card: Card, spot: Spot) -> None:
    if (card.kind == "upgrade") != (spot.sector == SECTOR_13) or (spot.deployed and not card.is_ship):
        raise RefusalError(say("Only upgrades go in sector 13, and only ships are deployed."))


def _redefine(game: RulesContext, card: Card) -> None:
    old = game.cards.get(card.id, card)
    game.define(card)
    for index in game.seats:
        if spot := game.seat(index).console.find(card.id):
            require_fit(card, spot)
            game.rearrange(index, game.seat(index).console)
            _pay_difference(game, index, old, card)


def _pay_difference(game: RulesContext, index: int, old: Card, new: Card) -> None:
    """A colony scored when it was bought, by the figures known then."""
    difference = Goods.of(new.station.once).minus(Goods.of(old.station.once))
    if any(difference):
        goods = game.seat(index).goods
        note = say("That makes %(goods)s for %(name)s.", goods=words.goods(difference), name=game.name(index))
        game.note(note)
        game.change_goods(index, Goods(*(max(0, held) for held in goods.plus(difference))).minus(goods), note)
