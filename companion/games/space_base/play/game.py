"""A state together with its kit, as commands work on it and views read it."""

from __future__ import annotations

from functools import cache
from typing import Any

from companion.games.messages import Message, RefusalError, say
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.cards.card import Card, Cards
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.console import Console
from companion.games.space_base.saga import Campaign, Rule, rules_needed
from companion.games.space_base.setup import Kit
from companion.games.space_base.state import Pair, Seat, State, Turn
from companion.games.space_base.track import Track


class Box:
    """A kit, indexed once."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.cards = {card.id: card for card in kit.cards}
        self.rules = cache(lambda story: self.campaign(story).rules(kit.setup.mode))
        self.in_play = cache(self._in_play)

    def campaign(self, story: int) -> Campaign:
        return self.kit.campaign.but(story=story)

    def _in_play(self, story: int) -> dict[str, Card]:
        rules = self.rules(story)
        return {
            card.id: card for card in self.kit.cards if card.story <= story and rules_needed(card) <= rules
        }


class Game:
    """Holds the latest of a series of states. No state is ever changed, so a refusal just drops the game."""

    def __init__(self, box: Box, state: State) -> None:
        self.box = box
        self.setup = box.kit.setup
        self.players = len(self.setup.names)
        self.state = state
        self.notes: list[Message] = []
        self._merged: tuple[tuple[Card, ...], Cards] = ((), box.cards)

    def fork(self) -> Game:
        """A copy on which to try something out."""
        return Game(self.box, self.state)

    @property
    def cards(self) -> Cards:
        if self._merged[0] is not self.state.cards and (self.state.cards or self._merged[0]):
            self._merged = self.state.cards, self.box.cards | {card.id: card for card in self.state.cards}
        return self._merged[1]

    @property
    def in_play(self) -> Cards:
        """The cards that the story has revealed and the rules allow, and any defined during the game."""
        defined = {card.id: card for card in self.state.cards if not card.unknown}
        return self.box.in_play(self.state.story) | defined

    @property
    def rules(self) -> frozenset[Rule]:
        return self.box.rules(self.state.story)

    @property
    def track(self) -> Track:
        return self.state.track or self.box.kit.track

    @property
    def turn(self) -> Turn:
        return self.state.turn

    @property
    def seats(self) -> range:
        return range(self.players)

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
        return {card: index for index in self.seats for card, _ in self.seat(index).console.placed()}

    def ongoing(self, index: int, icon: Icon) -> list[str]:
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
        self.state = self.state.but(**changes)

    def update_turn(self, **changes: Any) -> None:
        self.update(turn=self.turn.but(**changes))

    def update_seat(self, index: int, **changes: Any) -> None:
        seats = self.state.seats
        self.update(seats=(*seats[:index], seats[index].but(**changes), *seats[index + 1 :]))

    def rearrange(self, index: int, console: Console) -> None:
        """Move cards about. Their cubes stay as far as they fit."""
        self.update_seat(index, console=console.fitted(self.cards, self.players))

    def note(self, message: Message) -> None:
        self.notes.append(message)

    def require_turn(self, turn: int) -> None:
        if turn != self.turn.number:
            raise RefusalError(say("That was meant for turn %(turn)s, which is not being played.", turn=turn))

    def require_spending(self, index: int, turn: int) -> None:
        """Refuse, unless it is this seat's turn and its roll has been paid."""
        self.require_turn(turn)
        if not self.is_active(index):
            raise RefusalError(say("It is not your turn."))
        if self.turn.dice is None:
            raise RefusalError(say("The dice must be rolled first."))

    def require_rule(self, rule: Rule) -> None:
        if rule not in self.rules:
            raise RefusalError(say("That is not part of this game."))
