"""A player that weighs the outcome of each choice by the evaluation."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple, TypeVar

import numpy as np

from companion.games.commands import Command
from companion.games.space_base.allocation.position import Position
from companion.games.space_base.allocation.search import free_options, worthwhile
from companion.games.space_base.allocation.valuation import Valuation
from companion.games.space_base.bots.market import Market, draw, unseen
from companion.games.space_base.bots.policy import Policy, answers, may_play, may_reroll
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.evaluation.holdings import Evaluator, Holding
from companion.games.space_base.evaluation.traits import Floats
from companion.games.space_base.model.allocation import Allocation
from companion.games.space_base.model.chances import FACES, ROLLS
from companion.games.space_base.model.commands import Answer, Buy, BuyCube, BuyDie, Collect, Cure, Pick, Use
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.model.hands import hand_of
from companion.games.space_base.model.setup import GOAL
from companion.games.space_base.model.state import PrizeReceipt, RollReceipt, Task
from companion.games.space_base.play import abilities, allocating, prizes
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.dispatch import carry_out
from companion.games.space_base.play.outlook import outlook
from companion.games.space_base.strategy.chances import Standings
from companion.games.space_base.strategy.purchases import Offer, after_turn, holding_after, offers, with_card

T = TypeVar("T")

_LOOKED_INTO = 3
"""How many of the best choices are weighed again, each with the best purchase that it leaves."""
_MOST_WEIGHED = 48
"""Offers, beyond which only the best few cards are tried in every sector."""
_SHORTLISTED = 6
_SHIPS_IMAGINED = 5
"""For judging a face-down card."""


class _Plan(NamedTuple):
    """A way to end the turn: forecast cubes at these prices, and then a card or none."""

    cubes: tuple[int, ...]
    offer: Offer | None
    after: Holding


class Expert(Policy):
    def overrun_sector(self, game: RulesContext, seat: int, free: list[int]) -> int:
        evaluator, holding = _view(game, seat)
        level = game.seat(seat).overrun_due
        consoles = (
            holding.console.with_overrun(each, level).fitted(game.cards, game.players) for each in free
        )
        return self._best(free, evaluator.merits([holding._replace(console=each) for each in consoles]))

    def allocate(
        self, game: RulesContext, seat: int, market: Market, roll: RollReceipt, position: Position
    ) -> Allocation | None:
        options = worthwhile(position)
        if len(options) == 1:
            return None if options[0].goods == roll.goods else options[0].allocation
        goods = roll.before.goods
        rules_of_thumb = Valuation(position, outlook(game, seat, goods))
        options = tuple(filter(rules_of_thumb.wins, options)) or options
        evaluator, holding = _view(game, seat)
        holding = holding._replace(console=position.console, goods=goods, owed=())
        after = [holding_after(option, holding, evaluator.prize) for option in options]
        merits = evaluator.merits(after)
        # The evaluation does not see the shipyard, and so not what these credits would buy.
        if game.is_active(seat) and len({each.goods.credits for each in after}) > 1:
            merits = _with_purchase(game, seat, market, after, merits)
        best = self._best(options, merits)
        unchanged = (best.goods, best.charges, best.green) == (
            roll.goods,
            roll.cubes,
            [*roll.allocation.green],
        )
        return None if unchanged and not (best.follow_ups or best.sector_13) else best.allocation

    def collect(self, game: RulesContext, seat: int, market: Market, prize: PrizeReceipt) -> Command:
        usual, other = prizes.on_offer(game)
        rewards = [reward for reward in (usual, other, None) if reward != "cure"]
        commands = [Collect(seat=seat, prize=prize.id, reward=reward) for reward in rewards]
        evaluator, _ = _view(game, seat)
        after = [_view(_tried(game, command), seat)[1] for command in commands]
        merits = evaluator.merits(after).tolist()
        unpaid = after[0]._replace(goods=after[0].goods.minus(prizes.PAYS[usual]))
        overruns = game.seat(seat).console.overrun if other == "cure" else {}
        for sector, level in overruns.items():
            imagined = draw(game, market, self.rng, level, _SHIPS_IMAGINED)
            cured = [each for pick in imagined for each in _cured(game, unpaid, sector, pick)]
            merits.append(evaluator.merits(cured).reshape(-1, 2).max(axis=1).mean() if cured else -np.inf)
        choice = self._best([*commands, *overruns], np.array(merits))
        if isinstance(choice, Collect):
            return choice
        assert isinstance(choice, int)
        (pick,) = draw(game, market, self.rng, overruns[choice])
        deploy = self._best((False, True), evaluator.merits(_cured(game, unpaid, choice, pick)))
        return Cure(seat=seat, prize=prize.id, overrun=choice, pick=pick, deploy=deploy)

    def settle(self, game: RulesContext, seat: int, task: Task) -> Answer | None:
        evaluator, holding = _view(game, seat)

        def merits(trials: Iterable[RulesContext]) -> Floats:
            consoles = (trial.seat(seat).console for trial in trials)
            return evaluator.merits([holding._replace(console=each, owed=()) for each in consoles])

        outcomes: list[tuple[Answer | None, RulesContext]] = [(None, game)]
        promising: list[Answer] = []
        for answer in answers(game, seat, task):
            trial = _tried(game, answer)
            half_done = trial.seat(seat).task(task.id)
            seconds = answers(trial, seat, half_done) if half_done and half_done.picked else []
            # Every pair would take too long, and a good second card is good with most first ones.
            seconds = [second for second in seconds if second in promising] or seconds
            trials = [_tried(trial, second) for second in seconds]
            if len(seconds) > _SHORTLISTED:
                promising += [seconds[index] for index in np.argsort(-merits(trials))[:_SHORTLISTED]]
            outcomes += [(answer, each) for each in trials or [trial]]
        return self._best(outcomes, merits(trial for _, trial in outcomes))[0]

    def use_ability(self, game: RulesContext, seat: int) -> Command | None:
        for use in abilities.usable(game, seat):
            command = Use(seat=seat, turn=game.turn.number, card=use.card, roll=use.roll)
            if use.has(Icon.SET_DIE):
                if face := _face_to_set(game, seat, use):
                    return command.replace(face=face)
            elif use.roll:
                if may_reroll(game, use.roll) and _reroll_pays(game, seat, use):
                    return command
            elif use.has(Icon.WIN) or (game.turn.dice and _is_wanted(game, seat, use, command)):
                return command
        return None

    def fetch(self, game: RulesContext, seat: int, market: Market, task: Task) -> Command | None:
        if may_play(game, seat) and game.turn.dice and (use := self.use_ability(game, seat)):
            return use  # it may bring credits
        evaluator, holding = _view(game, seat)
        if task.effect.icon is Icon.SEARCH:
            market = Market(tuple(card.id for level in (1, 2) for card in unseen(game, market, level)))
        holding = holding._replace(owed=())
        on_offer = _affordable(game, seat, market, game.seat(seat).goods, task)
        if len(on_offer) > _MOST_WEIGHED:
            on_offer = _shortlist(evaluator, holding, on_offer)
        after = [holding, *(with_card(evaluator, holding, offer) for offer in on_offer)]
        merits = evaluator.merits(after)
        if game.is_active(seat) and any(offer.price for offer in on_offer):
            merits = _with_purchase(game, seat, market, after, merits)
        offer = self._best([None, *on_offer], merits)
        return _buy(seat, task.turn, offer).replace(task=task.id) if offer else None

    def buy(self, game: RulesContext, seat: int, market: Market) -> Command | None:
        if extra := self._die_or_upgrade(game, seat, market):
            return extra
        standings, turn = Standings(game, seat, bought=True), game.turn.number
        evaluator, holding = standings.evaluator(seat), standings.holdings[seat]._replace(owed=())
        plans = _plans(game, seat, market, evaluator, holding)
        cubes, offer, _ = self._best(plans, evaluator.merits([plan.after for plan in plans]))
        if cubes:
            return BuyCube(seat=seat, turn=turn, cost=cubes[0], number=_free_numbers(holding)[0])
        return _buy(seat, turn, offer) if offer else None

    def _die_or_upgrade(self, game: RulesContext, seat: int, market: Market) -> Command | None:
        goods, turn = game.seat(seat).goods, game.turn.number
        dice = [(die, price) for die, price in market.dice if price <= goods.tokens]
        upgrades = [name for name in market.cards if game.cards[name].kind == "upgrade"]
        on_offer = _affordable(game, seat, Market(tuple(upgrades)), goods) if upgrades else []
        on_offer = [offer for offer in on_offer if offer.card.kind == "upgrade"]
        if not (dice or on_offer):
            return None
        evaluator, holding = _view(game, seat)
        choices: list[tuple[Command | None, Holding]] = [(None, holding)]
        choices += [(_buy(seat, turn, offer), with_card(evaluator, holding, offer)) for offer in on_offer]
        for die, price in dice:
            after = holding._replace(goods=goods.minus(Goods(tokens=price)), dice=(*holding.dice, die))
            choices.append((BuyDie(seat=seat, turn=turn, die=die, price=price), after))
        return self._best(choices, evaluator.merits([after for _, after in choices]))[0]

    def _best(self, choices: Sequence[T], merits: Floats) -> T:
        return choices[int(merits.argmax())]


class Steady(Expert):
    """Takes each roll as the table pays it, and often makes a choice that is a little worse than the best."""

    _DOUBT = 0.03
    """The spread of its errors, in chance of winning."""

    def allocate(
        self, game: RulesContext, seat: int, market: Market, roll: RollReceipt, position: Position
    ) -> Allocation | None:
        near_the_end = max(other.goods.vp for other in game.state.seats) > GOAL * 3 / 4
        return super().allocate(game, seat, market, roll, position) if near_the_end else None

    def _best(self, choices: Sequence[T], merits: Floats) -> T:
        return super()._best(
            choices, merits + np.array([self.rng.gauss(0, self._DOUBT) for _ in merits], np.float32)
        )


def _view(game: RulesContext, seat: int) -> tuple[Evaluator, Holding]:
    standings = Standings.now(game)
    return standings.evaluator(seat), standings.holdings[seat]


def _tried(game: RulesContext, command: Command) -> RulesContext:
    trial = game.fork()
    carry_out(trial, command)
    return trial


def _buy(seat: int, turn: int, offer: Offer) -> Buy:
    sector = None if offer.card.kind == "upgrade" else offer.spot.sector
    pick = Pick(card=offer.card.id, sector=sector)
    return Buy(seat=seat, turn=turn, pick=pick, hand=offer.hand, token=offer.token)


def _affordable(
    game: RulesContext, seat: int, market: Market, goods: Goods, task: Task | None = None
) -> list[Offer]:
    ids = (*market.cards, *(() if task else hand_of(game.state.hands, seat)))
    return [offer for offer in offers(game, seat, ids, market.tokens, task) if not offer.short(goods)]


def _shortlist(evaluator: Evaluator, holding: Holding, on_offer: list[Offer]) -> list[Offer]:
    """Every place for the cards that do best in their middle one."""
    by_card = [list(places) for _, places in groupby(on_offer, lambda offer: offer.card.id)]
    merits = evaluator.merits([with_card(evaluator, holding, each[len(each) // 2]) for each in by_card])
    return [offer for index in np.argsort(-merits)[:_SHORTLISTED] for offer in by_card[index]]


def _free_numbers(holding: Holding) -> list[int]:
    return [number for number in FACES if number not in holding.console.forecast]


def _plans(
    game: RulesContext, seat: int, market: Market, evaluator: Evaluator, holding: Holding
) -> list[_Plan]:
    """Each card, with the cubes that its lost change would buy; and saving up, with a cube or without."""
    slots, held = sorted(game.seat(seat).cube_slots), holding.console.held()

    def plan(offer: Offer | None, most: int) -> _Plan:
        spare = holding.goods.credits - (offer.price if offer else 0)
        cubes = tuple(price for count, price in enumerate(slots[:most], 1) if sum(slots[:count]) <= spare)
        paid = holding
        if cubes:
            forecast = (*holding.console.forecast, *_free_numbers(holding)[: len(cubes)])
            console, goods = (
                holding.console.replace(forecast=forecast),
                holding.goods.minus(Goods(sum(cubes))),
            )
            paid = holding._replace(console=console, goods=goods)
        return _Plan(cubes, offer, after_turn(evaluator, paid, offer))

    cards = [
        plan(offer, len(slots))
        for offer in _affordable(game, seat, market, holding.goods)
        if offer.card.kind != "upgrade"
        and offer.card.id not in held
        and holding.console.is_open(offer.spot.sector, game.cards)
    ]
    return [plan(None, 0), *([plan(None, 1)] if slots else []), *cards]


def _with_purchase(
    game: RulesContext, seat: int, market: Market, holdings: Sequence[Holding], merits: Floats
) -> Floats:
    """The merits again, after the turn's best purchase, unless more than that is still to be done."""
    leading = np.argsort(-merits)[:_LOOKED_INTO]
    if game.turn.bought or any(_has_more_to_do(game, holdings[index]) for index in leading):
        return merits
    evaluator = Standings(game, seat, bought=True).evaluator(seat)
    plans = [_plans(game, seat, market, evaluator, holdings[index]) for index in leading]
    deeper = evaluator.merits([plan.after for each in plans for plan in each])
    result = np.full_like(merits, -np.inf)
    result[leading] = np.maximum.reduceat(deeper, np.cumsum([0, *map(len, plans[:-1])]))
    return result


def _has_more_to_do(game: RulesContext, holding: Holding) -> bool:
    console = holding.console
    held = ((console.ability(card, game.cards), cubes) for card, cubes in console.cubes.items())
    return bool(holding.owed) or any(
        ability.works(own_turn=True)
        and cubes >= ability.price(game.players)
        and not (ability.allocating or ability.has(Icon.SET_DIE) or ability.has(Icon.REROLL))
        for ability, cubes in held
        if ability
    )


def _cured(game: RulesContext, holding: Holding, overrun: int, pick: Pick) -> list[Holding]:
    """With the ship stationed, if it can be, and with it deployed."""
    console, sector = holding.console.with_overrun(overrun, 0), pick.sector or overrun
    spots = Spot(sector, deployed=not console.is_open(sector, game.cards)), Spot(sector, deployed=True)
    placed = (console.with_card(pick.card or "", spot).fitted(game.cards, game.players) for spot in spots)
    return [holding._replace(console=each) for each in placed]


def _is_wanted(game: RulesContext, seat: int, use: abilities.Usable, command: Use) -> bool:
    """Only a swap can do harm."""
    if not use.has(Icon.SWAP):
        return True
    evaluator, holding = _view(game, seat)
    kept, swapped = evaluator.merits([holding, _view(_tried(game, command), seat)[1]])
    return bool(swapped > kept)


def _merits_of_rolls(evaluator: Evaluator, holding: Holding, position: Position) -> Floats:
    """By the two faces, each counted from 0, with the roll taken at its best and spending nothing."""
    position = replace(position, console=holding.console)
    options = [free_options(replace(position, dice=dice)) for dice in ROLLS]
    merits = evaluator.merits(
        [holding_after(each, holding, evaluator.prize) for some in options for each in some]
    )
    low, high = np.array(list(ROLLS)).T - 1
    table = np.zeros((len(FACES), len(FACES)), np.float32)
    table[low, high] = table[high, low] = np.maximum.reduceat(merits, np.cumsum([0, *map(len, options[:-1])]))
    return table


def _spent(holding: Holding, use: abilities.Usable) -> Holding:
    console = holding.console.with_cubes({use.card: -use.cubes})
    return holding._replace(console=console, goods=holding.goods.plus(Goods.of(use.effects)))


def _face_to_set(game: RulesContext, seat: int, use: abilities.Usable) -> int | None:
    standings = Standings(game, seat, bought=False)
    evaluator, holding, position = (
        standings.evaluator(seat),
        standings.holdings[seat],
        game.position(seat, (1, 1)),
    )
    thrown, fixed = (_merits_of_rolls(evaluator, each, position) for each in (holding, _spent(holding, use)))
    other = [face - 1 for face in game.turn.set_dice or FACES]
    by_face = fixed[:, other].mean(axis=1)
    return int(by_face.argmax()) + 1 if by_face.max() > thrown[:, other].mean() else None


def _reroll_pays(game: RulesContext, seat: int, use: abilities.Usable) -> bool:
    roll = game.seat(seat).receipt(use.roll or "")
    if not isinstance(roll, RollReceipt) or not (position := allocating.position_before(game, seat, roll)):
        return False
    evaluator, holding = _view(game, seat)
    before = holding._replace(console=position.console, goods=roll.before.goods, owed=())
    return bool(
        _merits_of_rolls(evaluator, _spent(before, use), position).mean() > evaluator.merits([holding])[0]
    )
