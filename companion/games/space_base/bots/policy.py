"""What a seat has to decide next. A policy can take over from any state, and remembers nothing."""

from abc import ABC, abstractmethod
from random import Random

from companion.games.commands import Command
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.bots.market import Market, draw
from companion.games.space_base.cards.effects import SHOPPING, Icon
from companion.games.space_base.model.allocation import Allocation
from companion.games.space_base.model.commands import (
    Answer,
    Begin,
    ConfirmOwner,
    DraftShips,
    EndTurn,
    Forecast,
    Overrun,
    PlayOn,
    Take,
    Waive,
)
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.model.state import PrizeReceipt, RollReceipt, Task
from companion.games.space_base.play import (
    allocating,
    closing,
    opening,
    overruns,
    plutonium,
    prizes,
    tasks,
    turns,
)
from companion.games.space_base.play.context import RulesContext


class Policy(ABC):
    def __init__(self, rng: Random) -> None:
        self.rng = rng

    def move(self, game: RulesContext, seat: int, market: Market) -> Command | None:
        """The seat's next command, or `None` if it has nothing to do but throw or wait."""
        return self.answer(game, seat, market) or self.play_turn(game, seat, market)

    def answer(self, game: RulesContext, seat: int, market: Market) -> Command | None:
        """What the table asks of it, on anybody's turn."""
        if game.state.winners:
            return None
        if not game.turn.number:
            return self._forecast(game, seat) or self._set_up(game, seat, market)
        if game.turn.closed:
            return _close(game, seat)
        return (
            self._forecast(game, seat)
            or self._overrun(game, seat)
            or _own_up(game, seat)
            or self._take(game, seat, market)
            or self._collect(game, seat, market)
            or self._do_task(game, seat, market)
        )

    def play_turn(self, game: RulesContext, seat: int, market: Market) -> Command | None:
        """Abilities are used only here: cubes that moved other cubes on any turn could go round for ever."""
        if not may_play(game, seat):
            return None
        if (use := self.use_ability(game, seat)) or game.turn.dice is None:
            return use
        purchase = None if game.turn.bought else self.buy(game, seat, market)
        return purchase or EndTurn(seat=seat, turn=game.turn.number)

    @abstractmethod
    def overrun_sector(self, game: RulesContext, seat: int, free: list[int]) -> int: ...

    @abstractmethod
    def allocate(
        self, game: RulesContext, seat: int, market: Market, roll: RollReceipt, position: Position
    ) -> Allocation | None:
        """`None` leaves the roll as the table has paid it."""

    @abstractmethod
    def collect(self, game: RulesContext, seat: int, market: Market, prize: PrizeReceipt) -> Command: ...

    @abstractmethod
    def fetch(self, game: RulesContext, seat: int, market: Market, task: Task) -> Command | None:
        """For a claim or an extra buy. `None` gives it up."""

    @abstractmethod
    def settle(self, game: RulesContext, seat: int, task: Task) -> Answer | None:
        """For a task that names one of its cards or sectors. `None` gives it up."""

    @abstractmethod
    def use_ability(self, game: RulesContext, seat: int) -> Command | None: ...

    @abstractmethod
    def buy(self, game: RulesContext, seat: int, market: Market) -> Command | None:
        """A die, cube or upgrade, or the turn's card. `None` ends the turn."""

    def _forecast(self, game: RulesContext, seat: int) -> Command | None:
        if Rule.SECTOR_13 not in game.rules or game.seat(seat).console.forecast:
            return None
        return Forecast(seat=seat, turn=game.turn.number, numbers=(self.rng.randint(1, 6),))

    def _set_up(self, game: RulesContext, seat: int, market: Market) -> Command | None:
        if game.seat(seat).ready:
            return None if opening.awaited(game) else Begin(first=self.rng.choice(opening.favourites(game)))
        credits, bought = opening.starting_goods(game.setup).credits, []
        for level, count in opening.ships_drawn(game.setup).items():
            for pick in draw(game, market, self.rng, level, count):
                if (cost := game.cards[pick.card or ""].cost or 0) <= credits:
                    credits -= cost
                    bought.append(pick)
        return DraftShips(seat=seat, picks=tuple(bought))

    def _overrun(self, game: RulesContext, seat: int) -> Command | None:
        if not game.seat(seat).overrun_due:
            return None
        sector = self.overrun_sector(game, seat, overruns.free_sectors(game, seat))
        return Overrun(seat=seat, turn=game.seat(seat).overruns_due[0].turn, sector=sector)

    def _take(self, game: RulesContext, seat: int, market: Market) -> Command | None:
        for roll in game.seat(seat).receipts:
            if isinstance(roll, RollReceipt) and not roll.chosen and allocating.is_open(game, seat, roll):
                position = allocating.position_before(game, seat, roll)
                allocation = self.allocate(game, seat, market, roll, position)
                if allocation and allocation != roll.allocation:
                    return Take(seat=seat, roll=roll.id, allocation=allocation)
        return None

    def _collect(self, game: RulesContext, seat: int, market: Market) -> Command | None:
        for prize in game.seat(seat).receipts:
            if prize.kind != "prize" or prize.chosen:
                continue
            if prizes.is_open(game, seat, prize) or (prize.undecided and prize.turn == game.turn.number):
                return self.collect(game, seat, market, prize)
        return None

    def _do_task(self, game: RulesContext, seat: int, market: Market) -> Command | None:
        owed = sorted(game.seat(seat).tasks, key=lambda task: task.effect.icon in SHOPPING)
        task = next((task for task in owed if task.effect.icon is not Icon.BONUS_ROLL), None)
        if task is None or (task.effect.icon in SHOPPING and turns.bonus_queue(game)):
            return None
        shopping = task.effect.icon in SHOPPING
        command = self.fetch(game, seat, market, task) if shopping else self.settle(game, seat, task)
        return command or Answer(seat=seat, task=task.id)


def may_play(game: RulesContext, seat: int) -> bool:
    """Whether it is the seat's turn, and no dice or overrun are owed first."""
    going_on = not (game.state.winners or game.turn.closed)
    return going_on and game.is_active(seat) and not (turns.bonus_queue(game) or overruns.awaited(game))


def answers(game: RulesContext, seat: int, task: Task) -> list[Answer]:
    return [
        *(Answer(seat=seat, task=task.id, card=card) for card in tasks.cards_for(game, seat, task)),
        *(Answer(seat=seat, task=task.id, sector=sector) for sector in tasks.sectors_for(game, seat, task)),
    ]


def may_reroll(game: RulesContext, roll_id: str) -> bool:
    """Whether nobody has built on the roll."""
    rolls = [(seat, game.seat(seat).receipt(roll_id)) for seat in game.seats]
    return all(allocating.is_open(game, seat, roll) for seat, roll in rolls if isinstance(roll, RollReceipt))


def _own_up(game: RulesContext, seat: int) -> Command | None:
    mine = (symbol.hit for symbol in game.state.unclaimed if seat in plutonium.candidates(game, symbol))
    return next((ConfirmOwner(seat=seat, turn=turn, die=die, mine=True) for turn, die in mine), None)


def _close(game: RulesContext, seat: int) -> Command | None:
    if closing.may_play_on(game):
        return PlayOn()
    return Waive(seat=seat, turn=game.turn.number) if seat in closing.awaited(game) else None
