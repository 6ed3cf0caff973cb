"""A plausible player. It can take over from any state."""

from collections.abc import Sequence
from random import Random

from companion.games.commands import Command, Roll
from companion.games.space_base.allocation.default import advice
from companion.games.space_base.bots import shopping, throwing
from companion.games.space_base.cards.effects import SHOPPING, Icon
from companion.games.space_base.model.commands import (
    Answer,
    AnswerStray,
    Begin,
    Collect,
    Cure,
    DraftShips,
    EndTurn,
    Forecast,
    Overrun,
    Pick,
    PlayOn,
    Take,
    Use,
    Waive,
)
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.model.state import RollReceipt, SpaceBaseState
from companion.games.space_base.play import (
    abilities,
    allocating,
    closing,
    opening,
    overruns,
    plutonium,
    prizes,
    receipts,
    tasks,
    turns,
)
from companion.games.space_base.play.context import CardIndex, RulesContext
from companion.games.space_base.play.outlook import outlook


class SpaceBaseBot:
    def __init__(self, card_index: CardIndex, rng: Random, *, reallocates: bool = True) -> None:
        self._card_index = card_index
        self._reallocates = reallocates
        self._rng = rng
        self._idle: dict[int, object] = {}

    def throw(self, state: SpaceBaseState) -> Sequence[Roll]:
        return throwing.throw(RulesContext(self._card_index, state), self._rng)

    def move(self, state: SpaceBaseState, seat: int) -> Command | None:
        """Never a late answer: the roller waits for the others' rewards."""
        game = RulesContext(self._card_index, state)
        if state.winners:
            return None
        if not game.turn.number:
            return self._forecast(game, seat) or self._set_up(game, seat)
        if game.turn.closed:
            return _close(game, seat)
        if answer := self._answer(game, seat):
            return answer
        if not game.is_active(seat) or turns.bonus_queue(game) or overruns.awaited(game):
            return None
        if any(self._answer(game, other) for other in game.seats if other != seat):
            return None
        return self._use_ability(game, seat) or self._spend(game, seat)

    def _answer(self, game: RulesContext, index: int) -> Command | None:
        # A seat with nothing to answer stays so until its pieces, the strays or the bonus rolls change.
        situation = game.seat(index), game.state.strays, len(turns.bonus_queue(game))
        if self._idle.get(index) != situation:
            for duty in (
                self._forecast,
                self._overrun,
                self._own_up,
                self._allocate,
                self._collect,
                self._do_task,
            ):
                if command := duty(game, index):
                    return command
            self._idle[index] = situation
        return None

    def _forecast(self, game: RulesContext, index: int) -> Command | None:
        if Rule.SECTOR_13 not in game.rules or game.seat(index).console.forecast:
            return None
        return Forecast(seat=index, turn=game.turn.number, numbers=(self._rng.randint(1, 6),))

    def _set_up(self, game: RulesContext, index: int) -> Command | None:
        if game.seat(index).ready:
            return None if opening.awaited(game) else Begin(first=self._rng.choice(opening.favourites(game)))
        credits, bought = opening.starting_goods(game.setup).credits, []
        for level, count in opening.ships_drawn(game.setup).items():
            for pick in shopping.draw(game, self._rng, level, count):
                if (cost := game.cards[pick.card or ""].cost or 0) <= credits:
                    credits -= cost
                    bought.append(pick)
        return DraftShips(seat=index, picks=tuple(bought))

    def _overrun(self, game: RulesContext, index: int) -> Command | None:
        if not game.seat(index).overrun_due:
            return None
        return Overrun(
            seat=index, turn=game.turn.number, sector=self._rng.choice(overruns.free_sectors(game, index))
        )

    def _allocate(self, game: RulesContext, index: int) -> Command | None:
        """Spend cubes and green dice where that pays better than the default."""
        console = game.seat(index).console
        abilities_held = (console.ability(card, game.cards) for card in console.cubes)
        may_spend = console.green or any(ability and ability.allocating for ability in abilities_held)
        for roll in game.seat(index).receipts if may_spend and self._reallocates else ():
            if isinstance(roll, RollReceipt) and not roll.chosen and allocating.is_open(game, index, roll):
                position = allocating.position_before(game, index, roll)
                if position and (best := advice(position, outlook(game, index), margin=0)):
                    return Take(seat=index, roll=roll.id, allocation=best.allocation)
        return None

    def _collect(self, game: RulesContext, index: int) -> Command | None:
        seat, (usual, other) = game.seat(index), prizes.on_offer(game)
        for prize in sorted(seat.receipts, key=lambda receipt: receipt.id):
            if prize.kind != "prize" or prize.chosen or not receipts.refundable(game, index, [prize]):
                continue
            if other == "cure" and seat.console.overrun and self._rng.random() < 0.7:
                sector, level = self._rng.choice(list(seat.console.overrun.items()))
                revealed = shopping.draw(game, self._rng, level) or [Pick(sector=sector)]
                deploy = self._rng.random() < 0.3
                return Cure(seat=index, prize=prize.id, overrun=sector, pick=revealed[0], deploy=deploy)
            reward = self._rng.choice([reward for reward in (usual, other) if reward != "cure"])
            return Collect(seat=index, prize=prize.id, reward=reward)
        return None

    def _own_up(self, game: RulesContext, index: int) -> Command | None:
        mine = (stray.hit for stray in game.state.strays if index in plutonium.candidates(game, stray))
        return next((AnswerStray(seat=index, turn=turn, die=die, mine=True) for turn, die in mine), None)

    def _do_task(self, game: RulesContext, index: int) -> Command | None:
        owed = sorted(game.seat(index).tasks, key=lambda task: task.effect.icon in SHOPPING)
        task = next((task for task in owed if task.effect.icon is not Icon.BONUS_ROLL), None)
        if task is None or (task.effect.icon in SHOPPING and turns.bonus_queue(game)):
            return None
        skip = Answer(seat=index, task=task.id)
        if task.effect.icon in SHOPPING:
            return shopping.card(game, index, self._rng, task) or skip
        if task.effect.icon is Icon.DEPLOY_ANY and self._rng.random() < 0.7:
            return skip
        answers = [skip.replace(card=card) for card in tasks.cards_for(game, index, task)]
        answers += [skip.replace(sector=sector) for sector in tasks.sectors_for(game, index, task)]
        return self._rng.choice(answers or [skip])

    def _use_ability(self, game: RulesContext, index: int) -> Command | None:
        """On its own turn only: cubes that moved other cubes on any turn could go round for ever."""
        for use in abilities.usable(game, index):
            command = Use(seat=index, turn=game.turn.number, card=use.card, roll=use.roll)
            if use.roll and not _wants_reroll(game, index, use.roll):
                continue
            if use.has(Icon.WIN) or self._rng.random() < 0.5:
                return command.replace(face=self._rng.randint(1, 6)) if use.has(Icon.SET_DIE) else command
        return None

    def _spend(self, game: RulesContext, index: int) -> Command | None:
        if game.turn.dice is None:
            return None
        purchase = None
        if not game.turn.bought:
            purchase = shopping.extra(game, index, self._rng) or shopping.card(game, index, self._rng, None)
        return purchase or EndTurn(seat=index, turn=game.turn.number)


def _close(game: RulesContext, index: int) -> Command | None:
    if closing.may_play_on(game):
        return PlayOn()
    return Waive(seat=index, turn=game.turn.number) if index in closing.awaited(game) else None


def _wants_reroll(game: RulesContext, index: int, roll_id: str) -> bool:
    """When the roll paid little, and nobody has built on it."""
    rolls = [(other, game.seat(other).receipt(roll_id)) for other in game.seats]
    return all(
        allocating.is_open(game, other, roll) and (other != index or roll.goods.worth < 4)
        for other, roll in rolls
        if isinstance(roll, RollReceipt)
    )
