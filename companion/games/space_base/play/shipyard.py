"""The cards on show, at a table that enters them. A gap in a row never holds up play."""

from collections.abc import Callable

from companion.games.messages import RefusalError, say
from companion.games.space_base.cards.card import Card
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import Stock, Unstock
from companion.games.space_base.model.console import Console
from companion.games.space_base.model.state import Shipyard, Taken
from companion.games.space_base.play.context import RulesContext

LEVELS = (1, 2, 3)
ROW_LENGTH = 6
_LONGEST_ROW = 2 * ROW_LENGTH
"""A new card may be entered before the purchase that made room for it."""


def row(game: RulesContext, level: int) -> list[Card]:
    """From the left. Level 0 has the alien colonies and the upgrades."""
    cards = (game.cards[card] for card in _shipyard(game).cards)
    return [card for card in cards if level_of(card) == level]


def level_of(card: Card) -> int:
    return card.level if card.kind == "ship" else 0


def gaps(game: RulesContext) -> dict[int, int]:
    """How many cards each row lacks, or with a minus has too many. A spent deck leaves no gap."""
    if game.state.shipyard is None:
        return {}
    lacking = {level: ROW_LENGTH - len(row(game, level)) for level in LEVELS}
    left = [level_of(card) for card in unseen(game)] if any(lacking.values()) else []
    return {level: gap for level in LEVELS if (gap := min(lacking[level], left.count(level)))}


def unseen(game: RulesContext) -> list[Card]:
    """The cards that could be turned up next."""
    seen = {*game.owners(), *_shipyard(game).cards}
    return [card for card in game.in_play.values() if card.id not in seen and _has_place(card)]


def on_show(game: RulesContext) -> list[Card]:
    """With the colonies. An alien colony takes the place of its sector's ordinary one."""
    entered, owners = [game.cards[card] for card in _shipyard(game).cards], game.owners()
    colonies = [card for card in (*entered, *map(game.cards.__getitem__, owners)) if card.kind == "colony"]
    filled = {colony.sector for colony in colonies}
    ordinary = (card for card in game.card_index.colonies(game.state.story) if not card.story)
    return entered + [card for card in ordinary if card.sector not in filled]


def possibly_on_show(game: RulesContext) -> Callable[[Card], bool]:
    """Only a row that has been entered in full rules a card out."""
    if game.state.shipyard is None:
        return lambda card: True
    entered, lacking = game.state.shipyard.cards, [level for level, gap in gaps(game).items() if gap > 0]
    return lambda card: card.id in entered or level_of(card) in (0, *lacking)


def with_tokens(game: RulesContext) -> frozenset[str]:
    """Tokens fill a row from the left and slide with their cards, so they are always on its first cards."""
    counts = zip(LEVELS, game.state.patrol, strict=True)
    return frozenset(card.id for level, count in counts for card in row(game, level)[:count])


def stock(game: RulesContext, command: Stock) -> None:
    card, shipyard = game.in_play.get(command.card), _shipyard(game)
    if card is None or game.setup.dice_only or not _has_place(card):
        raise RefusalError(say("That card has no place in the shipyard."))
    if (owner := game.owners().get(card.id)) is not None:
        raise RefusalError(say("%(name)s already has %(card)s.", name=game.name(owner), card=card.short_name))
    level, is_new = level_of(card), card.id not in shipyard.cards
    if not is_new and command.column is None:
        raise RefusalError(say("%(card)s has been entered already.", card=card.short_name))
    order = [other.id for other in row(game, level) if other != card]
    if len(order) >= _LONGEST_ROW:
        raise RefusalError(say("That row is full. Take out a card that has gone."))
    order.insert(len(order) if command.column is None else command.column, card.id)
    replaced = [taken for taken in shipyard.taken if is_new and _left_gap(game, taken) == level][:1]
    game.update(
        shipyard=Shipyard(
            cards=(*(other for other in shipyard.cards if other not in order), *order),
            taken=tuple(taken for taken in shipyard.taken if taken not in replaced),
        )
    )
    game.note(say("%(card)s is in the shipyard.", card=words.card(card)))


def unstock(game: RulesContext, command: Unstock) -> None:
    shipyard = _shipyard(game)
    if command.card in shipyard.cards:
        game.update(shipyard=shipyard.replace(cards=tuple(c for c in shipyard.cards if c != command.card)))
        game.note(say("%(card)s is not in the shipyard.", card=words.card(game.cards[command.card])))
    elif command.card or game.state.shipyard is None:
        raise RefusalError(say("That has been settled already."))
    elif any(seat.is_computer for seat in game.state.seats):
        raise RefusalError(say("The computer needs the shipyard, to know what it can buy."))
    else:
        game.update(shipyard=None)
        game.note(say("The shipyard is no longer followed."))


def follow(game: RulesContext, index: int, before: Console) -> None:
    """After a seat's command: whatever it has got, and however, is no longer on show."""
    shipyard, seat = game.state.shipyard, game.seat(index)
    if shipyard is None:
        return
    got, turn = sorted(seat.console.held() - before.held()), game.turn.number
    taken = [each for each in shipyard.taken if _left_gap(game, each) or turn - each.turn < game.players]
    if seat.is_computer:
        taken += [
            Taken(
                card=card,
                seat=index,
                turn=turn,
                on_show=card in shipyard.cards or game.cards[card].kind == "colony",
            )
            for card in got
        ]
    cards = tuple(card for card in shipyard.cards if card not in got)
    game.update(shipyard=Shipyard(cards=cards, taken=tuple(taken)))


def _shipyard(game: RulesContext) -> Shipyard:
    return game.state.shipyard or Shipyard()


def _has_place(card: Card) -> bool:
    """The ordinary colonies are always on show, and need no entering."""
    alien = card.kind == "colony" and card.story > 0
    return (bool(level_of(card)) or alien or card.kind == "upgrade") and "sector" not in card.missing


def _left_gap(game: RulesContext, taken: Taken) -> int | None:
    """The row in which it did."""
    return (level_of(game.cards[taken.card]) or None) if taken.on_show else None
