"""A state together with its config, as commands work on it and views read it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Any

from companion.games.messages import Message, RefusalError, say
from companion.games.pieces import Posting
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.cards.card import Card, Cards
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.cards.goods import COUNTERS, Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.console import Console
from companion.games.space_base.model.fleet import Fleet
from companion.games.space_base.model.saga import Campaign, Rule, rules_needed
from companion.games.space_base.model.setup import SpaceBaseConfig
from companion.games.space_base.model.state import Holdings, Pair, Seat, SpaceBaseState, Turn
from companion.games.space_base.model.track import Track

_PIECES = frozenset({*Holdings.model_fields, "tasks"})


class CardIndex:
    """A game's cards and rules, by story card."""

    def __init__(self, config: SpaceBaseConfig) -> None:
        self.config = config
        self.with_defined: Callable[[tuple[Card, ...]], Cards] = lru_cache(maxsize=4)(
            lambda defined: {card.id: card for card in (*config.cards, *defined)}
        )
        self.fleets: dict[int, tuple[Console, Cards, Fleet]] = {}
        """The one that each seat was last asked for."""
        self.rules = cache(lambda story: self.campaign(story).rules(config.setup.mode))
        self._revealed = cache(self._find_revealed)
        self.colonies = cache(
            lambda story: tuple(card for card in self._revealed(story).values() if card.kind == "colony")
        )

    def campaign(self, story: int) -> Campaign:
        return self.config.campaign.replace(story=story)

    def in_play(self, story: int, defined: Iterable[Card]) -> Cards:
        """The cards that the story has revealed and the rules allow, and any defined during the game."""
        named = {card.id: card for card in defined if not card.unknown}
        return self._revealed(story) | named if named else self._revealed(story)

    def _find_revealed(self, story: int) -> dict[str, Card]:
        rules = self.rules(story)
        return {
            card.id: card for card in self.config.cards if card.story <= story and rules_needed(card) <= rules
        }


class RulesContext:
    """Holds the latest of a series of states. No state is ever changed, so a refusal just drops the game."""

    def __init__(self, card_index: CardIndex, state: SpaceBaseState) -> None:
        self.card_index = card_index
        self.setup = card_index.config.setup
        self.players = len(self.setup.names)
        self.seats = range(self.players)
        self.state = state
        self.notes: list[Message] = []
        self.postings: list[Posting] = []
        self.replaying = False
        """Whether the command has been carried out on the real table already."""
        self.protests: list[tuple[int, Message]] = []
        self.lacking: dict[str, int] = {}
        """By how much the counters fell short of a price that was paid."""
        self._merged = state.cards, card_index.with_defined(state.cards)

    def fork(self) -> RulesContext:
        """A copy on which to try something out."""
        trial = RulesContext(self.card_index, self.state)
        trial.replaying = self.replaying
        return trial

    @property
    def cards(self) -> Cards:
        if self._merged[0] is not self.state.cards:
            self._merged = self.state.cards, self.card_index.with_defined(self.state.cards)
        return self._merged[1]

    @property
    def in_play(self) -> Cards:
        """The cards in play, without any that the story has yet to reveal."""
        return self.card_index.in_play(self.state.story, self.state.cards)

    @property
    def campaign(self) -> Campaign:
        return self.card_index.campaign(self.state.story)

    @property
    def rules(self) -> frozenset[Rule]:
        return self.card_index.rules(self.state.story)

    @property
    def track(self) -> Track:
        return self.state.track or self.card_index.config.track

    @property
    def turn(self) -> Turn:
        return self.state.turn

    @property
    def round(self) -> int:
        return (self.turn.number - 1) // self.players + 1

    @property
    def playing(self) -> list[int]:
        """The seats that have not left the game."""
        return [index for index, seat in enumerate(self.state.seats) if seat.player != "nobody"]

    @property
    def people(self) -> list[int]:
        return [index for index, seat in enumerate(self.state.seats) if seat.player == "person"]

    @property
    def next_seat(self) -> int:
        return min(self.playing, key=lambda index: (index - self.turn.active - 1) % self.players)

    def seat(self, index: int) -> Seat:
        if index not in self.seats:
            raise RefusalError(say("Nobody sits in seat %(seat)s.", seat=index + 1))
        return self.state.seats[index]

    def name(self, index: int) -> str:
        return self.setup.names[index]

    def is_active(self, index: int) -> bool:
        return self.turn.number > 0 and self.turn.active == index

    def owners(self) -> dict[str, int]:
        """Who holds each card. Everyone has the same starting ships, so those name just one of them."""
        return {card: index for index in self.seats for card in self.seat(index).console.held()}

    def card_name(self, index: int, card: str, *, with_reward: bool = True) -> str | Message:
        """As that seat can find it on their console."""
        return words.held(self.cards[card], self.seat(index).console.find(card), with_reward=with_reward)

    def fleet(self, index: int) -> Fleet:
        console, cards = self.seat(index).console, self.cards
        known = self.card_index.fleets.get(index)
        if known is None or known[0] is not console or known[1] is not cards:
            known = self.card_index.fleets[index] = console, cards, console.fleet(cards)
        return known[2]

    def ongoing(self, index: int, icon: Icon) -> list[str]:
        if not self.fleet(index).showing(icon):
            return []
        return self.seat(index).console.ongoing(icon, self.cards, self.players)

    def position(self, index: int, dice: Pair, *, bonus: bool = False) -> Position:
        seat = self.seat(index)
        return Position(
            seat.console,
            self.cards,
            self.players,
            dice,
            active=bonus or self.is_active(index),
            sector_13=Rule.SECTOR_13 in self.rules,
            bonus=bonus,
            own_dice=None if bonus else seat.own_dice,
            blind=self.setup.dice_only,
        )

    def update(self, **changes: Any) -> None:
        self.state = self.state.replace(**changes)

    def update_turn(self, **changes: Any) -> None:
        self.update(turn=self.turn.replace(**changes))

    def update_seat(self, index: int, **changes: Any) -> None:
        seats = self.state.seats
        if not _PIECES.isdisjoint(changes):
            changes.setdefault("open_roll", None)
        self.update(seats=(*seats[:index], seats[index].replace(**changes), *seats[index + 1 :]))

    def rearrange(self, index: int, console: Console) -> None:
        """Move cards about. Their cubes stay as far as they fit."""
        self.update_seat(index, console=console.fitted(self.cards, self.players))

    def define(self, card: Card) -> None:
        """Add a card to this game, or replace the one with its id."""
        cards = {other.id: other for other in (*self.state.cards, card)}
        self.update(cards=tuple(cards[name] for name in sorted(cards)))

    def adopt(self, trial: RulesContext) -> None:
        """Keep what was tried out on a fork."""
        self.state = trial.state
        self.notes += trial.notes
        self.postings += trial.postings
        self.protests += trial.protests

    def note(self, message: Message) -> None:
        self.notes.append(message)

    def post(
        self, index: int, goods: Goods, cause: Message, *, turn: int, reward: bool, key: str | None = None
    ) -> None:
        """Explain a change of counters in the seat's ledger."""
        amounts = {counter: amount for counter, amount in zip(COUNTERS, goods, strict=True) if amount}
        self.postings.append(
            Posting(seat=index, amounts=amounts, cause=cause, turn=turn, reward=reward, key=key)
        )

    def change_goods(self, index: int, change: Goods, cause: Message) -> None:
        """Move counters by something that is no reward, such as a price or income."""
        if any(change):
            self.update_seat(index, goods=self.seat(index).goods.plus(change))
            self.post(index, change, cause, turn=self.turn.number, reward=False)

    def protest(self, index: int, reason: Message) -> None:
        """Refuse a new move. One that is replayed has really happened, so it stands and the seat is asked."""
        if not self.replaying:
            raise RefusalError(reason)
        self.protests.append((index, reason))

    def require_turn(self, turn: int) -> None:
        if turn != self.turn.number:
            raise RefusalError(say("That was meant for turn %(turn)s, which is not being played.", turn=turn))

    def require_own_turn(self, index: int, turn: int) -> None:
        self.require_turn(turn)
        if not self.is_active(index) or self.turn.closed:
            raise RefusalError(say("It is not your turn."))

    def require_spending(self, index: int, turn: int) -> None:
        """Protest, unless it is this seat's turn and its roll has been paid."""
        self.require_turn(turn)
        if not self.is_active(index) or self.turn.closed:
            self.protest(index, say("It is not your turn."))
        elif self.turn.dice is None:
            self.protest(index, say("The dice must be rolled first."))

    def require_playing(self, index: int) -> None:
        if self.seat(index).player == "nobody":
            raise RefusalError(say("%(name)s has left the game.", name=self.name(index)))

    def require_rule(self, rule: Rule) -> None:
        if rule not in self.rules:
            raise RefusalError(say("That is not part of this game."))
