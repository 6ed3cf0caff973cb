"""Entering cards during a game: everyone's new ones together, or any card at any time."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from companion.games.messages import RefusalError, say
from companion.games.space_base.cards.card import SECTOR_13, UNKNOWN_PREFIX, Card, CardId
from companion.games.space_base.model.allocation import AnySector
from companion.games.space_base.model.hands import Hands
from companion.games.space_base.model.saga import Mode, Rule
from companion.games.space_base.play.context import RulesContext
from companion.table.history.snapshot import GameSnapshot
from web.games.pages import At, Context
from web.games.space_base.library.store import context_of, load_library
from web.games.space_base.site import pages


@dataclass(frozen=True)
class NewCards:
    """The discovery cards that have their first game now."""

    cards: tuple[Card, ...]
    dealt: frozenset[str]
    """Those that go into hands, and have not been bought."""
    hands: Hands
    owners: Mapping[str, int]

    @classmethod
    def of(cls, snapshot: GameSnapshot) -> "NewCards":
        game = context_of(snapshot)
        slots = game.card_index.config.campaign.new_cards(game.state.story)
        if not slots or game.setup.dice_only or game.setup.mode is Mode.BASE:
            return cls((), frozenset(), {}, {})
        in_play, owners = game.in_play, game.owners()
        cards = tuple(in_play[slot] for slot in slots if slot in in_play)
        ships = (card.id for card in cards if card.kind == "ship" and card.id not in owners)
        return cls(cards, frozenset(ships if Rule.HAND in game.rules else ()), game.state.hands, owners)

    @property
    def entered(self) -> int:
        return sum(not card.missing for card in self.cards)

    @property
    def unsettled(self) -> bool:
        return self.entered < len(self.cards) or not self.dealt <= self.hands.keys()


@pages.sheet
def new_cards(at: At, shared: bool = False) -> Context:
    new = NewCards.of(at.game)
    earlier = [card for card in _blank_slots(context_of(at.game)) if card not in new.cards]
    return {"new": new, "hand": "shared" if shared or at.seat is None else at.seat, "earlier": earlier}


@pages.sheet
def define(
    at: At,
    card: CardId | None = None,
    sector: AnySector | None = None,
    replaces: CardId | None = None,
    hand: Literal["mine", "shared"] | None = None,
    unnumbered: bool = False,
    one_of_many: bool = False,
) -> Context:
    """The card editor, for this game and the library at once. With no listed card, it first asks which."""
    game = context_of(at.game)
    listed = _card(game, card)
    if listed and listed.unknown:
        listed, replaces = None, card
    given = _card(game, replaces) or Card(
        id=UNKNOWN_PREFIX,
        kind="upgrade" if sector == SECTOR_13 else "ship",
        sector=None if sector == SECTOR_13 else sector,
    )
    given = given.replace(id=UNKNOWN_PREFIX, name="")
    fitting = (slot for slot in _blank_slots(game) if (slot.kind == "upgrade") == (given.kind == "upgrade"))
    entered = _entered_since(listed) if listed and not at.game.practice else None
    return {
        "card": entered or (listed.completed_from(given.replace(kind=listed.kind)) if listed else given),
        "new": not listed or bool(listed.missing),
        "from_library": bool(entered),
        "slots": [] if listed or unnumbered else list(fitting),
        "campaign": game.campaign,
        "sector": sector,
        "replaces": replaces,
        "hand": at.seat if hand == "mine" else hand,
        "one_of_many": one_of_many,
    }


def _entered_since(card: Card) -> Card | None:
    """The library's figures for a card that was still blank when this game began."""
    stored = load_library().all_cards.get(card.id) if card.missing else None
    return stored if stored and not stored.missing else None


def _blank_slots(game: RulesContext) -> list[Card]:
    """A base game has only those that an earlier saga game left in the decks."""
    reached = game.campaign.dealt if game.setup.mode is Mode.BASE else game.state.story
    return [card for card in game.in_play.values() if card.number and card.missing and card.story <= reached]


def _card(game: RulesContext, card_id: str | None) -> Card | None:
    """One in play, or one that was bought as unknown."""
    if card_id is None:
        return None
    card = game.cards.get(card_id)
    if card is None or not (card.unknown or card_id in game.in_play):
        raise RefusalError(say("There is no such card."))
    return card
