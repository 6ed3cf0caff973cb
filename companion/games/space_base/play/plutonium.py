"""Whose Plutonium die has come up, in which turn, and what it pays."""

from pydantic import TypeAdapter, ValidationError

from companion.games.commands import Face, Roll
from companion.games.messages import RefusalError, say
from companion.games.space_base import words
from companion.games.space_base.cards.effects import ERRANDS
from companion.games.space_base.commands import ClaimHit, MoveHit
from companion.games.space_base.dice import BLANK, PlutoniumDie
from companion.games.space_base.goods import Goods
from companion.games.space_base.play import receipts, turns
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.counting import without
from companion.games.space_base.state import Hit, HitReceipt, RollReceipt

_DIE = TypeAdapter(PlutoniumDie)
_MOST_WHO_ROLL_ON_OWN_TURN = 3


def rollable(game: RulesContext, index: int, hit: Hit) -> int:
    """How many of a seat's dice could still show this symbol in that turn."""
    seat = game.seat(index)
    if hit.die not in seat.dice or not 0 < hit.turn <= game.turn.number <= hit.turn + 1:
        return 0
    active = game.turn.active if hit.turn == game.turn.number else turns.previous_active(game)
    if index == active and game.players > _MOST_WHO_ROLL_ON_OWN_TURN:
        return 0
    left = seat.dice.count(hit.die) - seat.hits.count(hit)
    if green := hit.die.green:
        rolls = (
            entry for entry in seat.receipts if isinstance(entry, RollReceipt) and entry.turn >= hit.turn
        )
        left -= seat.console.green.count(green) + sum(roll.way.green.count(green) for roll in rolls)
    return max(left, 0)


def possible_owners(game: RulesContext, hit: Hit) -> list[int]:
    return [index for index in game.seats if rollable(game, index, hit)]


def read(roll: Roll) -> list[tuple[PlutoniumDie, Face]]:
    """The symbols among the dice. Blanks need no owner."""
    try:
        return [
            (_DIE.validate_python((face.kind, face.face)), face) for face in roll.dice if face.face != BLANK
        ]
    except ValidationError as error:
        raise RefusalError(say("Those are not the faces of Plutonium dice.")) from error


def throw(game: RulesContext, roll: Roll) -> None:
    symbols = read(roll)
    game.update_turn(throws=(*game.turn.throws, roll.request))
    shown = words.listed(words.die(die) for die, _ in symbols)
    game.note(say("Plutonium shows %(symbols)s.", symbols=shown))
    unplaced = [die for die, face in symbols if not _pay_zone(game, die, face.zone)]
    for die in unplaced:
        hits = _candidates(game, die)
        hit = next((hit for hit in hits if possible_owners(game, hit)), hits[0])
        game.update(strays=(*game.state.strays, hit))
    _place_strays(game)
    for hit in game.state.strays:
        if hit.die in unplaced and not possible_owners(game, hit):
            game.note(say("Nobody can have thrown this now: %(die)s.", die=words.die(hit.die)))


def claim(game: RulesContext, command: ClaimHit) -> None:
    hit = Hit(command.turn, command.die)
    _pay(game, command.seat, hit, tapped=True)
    game.update(strays=without(game.state.strays, [hit]))
    _place_strays(game)


def move(game: RulesContext, command: MoveHit) -> None:
    index = command.seat
    receipt = game.seat(index).receipt(command.hit)
    if not isinstance(receipt, HitReceipt) or not receipts.refundable(game, index, [receipt]):
        raise RefusalError(say("That hit can no longer be moved."))
    receipts.refund(game, index, receipt)
    game.update_seat(index, hits=without(game.seat(index).hits, [Hit(receipt.turn, receipt.die)]))
    if command.to is None:
        _pay(game, index, Hit(receipt.turn - 1, receipt.die))
    else:
        _pay(game, command.to, Hit(receipt.turn, receipt.die))


def _candidates(game: RulesContext, die: PlutoniumDie) -> list[Hit]:
    """A symbol belongs to this turn. Until its blue dice land, it may also be a late one from the last."""
    turn = game.turn
    between = turn.dice is None and not turn.rerolls
    return [Hit(turn.number, die), Hit(turn.number - 1, die)][: 1 + between]


def _pay_zone(game: RulesContext, die: PlutoniumDie, zone: int | None) -> bool:
    if zone is not None and zone in game.seats:
        for hit in _candidates(game, die):
            if rollable(game, zone, hit):
                _pay(game, zone, hit)
                return True
    return False


def _place_strays(game: RulesContext) -> None:
    """Pay symbols that have one possible owner, or are as many as the dice that could show them."""
    for hit in dict.fromkeys(game.state.strays):
        dice = [index for index in game.seats for _ in range(rollable(game, index, hit))]
        shown = game.state.strays.count(hit)
        if len(set(dice)) == 1 or shown >= len(dice):
            for index in dice[:shown]:
                _pay(game, index, hit)
                game.update(strays=without(game.state.strays, [hit]))


def _pay(game: RulesContext, index: int, hit: Hit, *, tapped: bool = False) -> None:
    if not rollable(game, index, hit):
        raise RefusalError(say("%(name)s has no such die to throw in that turn.", name=game.name(index)))
    seat, die = game.seat(index), hit.die
    receipt = HitReceipt(
        id=receipts.receipt_id(seat, f"{hit.turn}:{die.kind}:{die.face}"),
        turn=hit.turn,
        die=die,
        tapped=tapped,
        early=hit.turn == game.turn.number > 1 and len(_candidates(game, die)) > 1,
        goods=Goods.of(die.effects),
        errands=tuple(effect for effect in die.effects if effect.icon in ERRANDS),
    )
    if not die.green:  # lying on the console is what keeps a green die from being thrown again
        game.update_seat(index, hits=(*seat.hits, hit))
    receipts.pay(game, index, _before_income(game, index, receipt))
    if hit.turn == game.turn.number:
        game.note(say("Plutonium for %(name)s: %(die)s.", name=game.name(index), die=words.die(die)))
    else:
        game.note(
            say(
                "Plutonium for %(name)s, from the last turn: %(die)s.",
                name=game.name(index),
                die=words.die(die),
            )
        )


def _before_income(game: RulesContext, index: int, receipt: HitReceipt) -> HitReceipt:
    """A late hit for a seat's own turn came before its purchase and income, which may swallow it."""
    if game.is_active(index) and game.turn.bought and receipt.turn == game.turn.number:
        return receipt.replace(goods=receipt.goods._replace(credits=0))
    last = game.seat(index).last_turn
    if last is None or last.turn != receipt.turn:
        return receipt
    ended = last.goods.plus(receipt.goods._replace(credits=0) if last.bought else receipt.goods)
    game.update_seat(index, last_turn=last.replace(goods=ended))
    credits = max(ended.credits, ended.income) - max(last.goods.credits, last.goods.income)
    return receipt.replace(goods=receipt.goods._replace(credits=credits), sealed=True)
