"""Whose Plutonium die has come up, in which turn, and what it pays."""

from collections import Counter
from collections.abc import Sequence

from pydantic import TypeAdapter, ValidationError

from companion.games.commands import Face, Roll
from companion.games.messages import RefusalError, say
from companion.games.space_base.cards.effects import FOLLOW_UPS
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import ClaimHit, ConfirmOwner, MoveHit
from companion.games.space_base.model.dice import BLANK, PlutoniumDie, supply
from companion.games.space_base.model.ids import Purpose, RequestId
from companion.games.space_base.model.state import Hit, HitReceipt, MovedHit, RollReceipt, UnclaimedHit
from companion.games.space_base.play import ending, granting, turns
from companion.games.space_base.play.context import RulesContext
from companion.games.space_base.play.counting import without

_DIE = TypeAdapter(PlutoniumDie)
_MOST_WHO_ROLL_ON_OWN_TURN = 3


def rollable(game: RulesContext, index: int, hit: Hit) -> int:
    """How many of a seat's dice could still show this symbol in that turn."""
    seat = game.seat(index)
    if (
        hit.die not in seat.dice
        or seat.player == "nobody"
        or not 0 < hit.turn <= game.turn.number <= hit.turn + 1
    ):
        return 0
    active = game.turn.active if hit.turn == game.turn.number else turns.previous_active(game)
    if index == active and game.players > _MOST_WHO_ROLL_ON_OWN_TURN:
        return 0
    left = seat.dice.count(hit.die) - seat.hits.count(hit)
    if green := hit.die.green:
        rolls = (
            entry for entry in seat.receipts if isinstance(entry, RollReceipt) and entry.turn >= hit.turn
        )
        left -= seat.console.green.count(green) + sum(roll.allocation.green.count(green) for roll in rolls)
    return max(left, 0)


def possible_owners(game: RulesContext, hit: Hit) -> list[int]:
    """The computer's dice never land in the tray: it claims its own hits."""
    return [index for index in game.people if rollable(game, index, hit)]


def candidates(game: RulesContext, symbol: UnclaimedHit) -> list[int]:
    """Who is asked about a symbol."""
    possible = [index for index in possible_owners(game, symbol.hit) if index not in symbol.declined]
    return [index for index in possible if index in symbol.likely] or possible


def asked(game: RulesContext) -> tuple[int, ...]:
    """The seats that are asked about any symbol."""
    return tuple(sorted({index for symbol in game.state.unclaimed for index in candidates(game, symbol)}))


def read(roll: Roll) -> list[tuple[PlutoniumDie, Face]]:
    """The symbols among the dice. Blanks need no owner."""
    try:
        return [
            (_DIE.validate_python((face.kind, face.face)), face) for face in roll.dice if face.face != BLANK
        ]
    except ValidationError as error:
        raise RefusalError(say("Those are not the faces of Plutonium dice.")) from error


def in_its_turn(game: RulesContext, roll: Roll) -> Roll:
    """Between two turns' blue dice, a throw that nobody could make in the new turn is the old one's."""

    def fits(turn: int) -> bool:
        return all(
            any(rollable(game, index, Hit(turn, die)) for index in _by_zone(game, die, face) or game.people)
            for die, face in read(roll)
        )

    number, purpose, *_ = RequestId.parse(roll.request)
    if purpose is not Purpose.PLUTONIUM:
        return roll
    if number == game.turn.number + 1 and game.turn.dice and not ending.verdict(game):
        turns.end_unasked(game := game.fork())
    between = game.turn.unrolled and number == game.turn.number
    if between and not game.state.counted and not fits(number) and fits(number - 1):
        return roll.replace(request=str(RequestId(number - 1, Purpose.PLUTONIUM)))
    return roll


def throw(game: RulesContext, roll: Roll) -> None:
    symbols = read(roll)
    game.note(say("Plutonium shows %(symbols)s.", symbols=words.listed(words.die(die) for die, _ in symbols)))
    throwers = _throwers(game, roll, [die for die, _ in symbols])
    thrown = throwers if len(throwers) == 1 else ()
    game.update_turn(throws=(*game.turn.throws, roll.request), thrown=(*game.turn.thrown, *thrown))
    new = []
    for die, face in symbols:
        if not _was_counted(game, die):
            zone = _by_zone(game, die, face)
            handful = roll.request if throwers and not zone else None
            hit = Hit(game.turn.number, die)
            new.append(
                UnclaimedHit(hit=hit, likely=zone or throwers, handful=handful, declined=_holding(game, hit))
            )
    game.update(unclaimed=(*game.state.unclaimed, *new))
    _place_unclaimed(game)
    for symbol in game.state.unclaimed:
        if symbol in new and not candidates(game, symbol):
            game.note(say("Nobody can have thrown this now: %(die)s.", die=words.die(symbol.hit.die)))


def claim(game: RulesContext, command: ClaimHit) -> None:
    hit = Hit(command.turn, command.die)
    if command.seen:
        game.require_turn(command.turn)
        game.update_turn(seen=(*game.turn.seen, command.die))
    elif _was_counted(game, command.die):
        game.note(say("That was counted for the last turn: %(die)s.", die=words.die(command.die)))
        return
    asked = _unclaimed_for(game, command.seat, hit)
    _pay(game, command.seat, hit, tapped=True)
    if asked:
        _drop(game, asked)
    _place_unclaimed(game)


def answer(game: RulesContext, command: ConfirmOwner) -> None:
    """An answer about one die of a handful holds for the rest of it."""
    index, hit = command.seat, Hit(command.turn, command.die)
    asked = _unclaimed_for(game, index, hit)
    if asked is None:
        raise RefusalError(say("That has been settled already."))

    def answered(symbol: UnclaimedHit) -> UnclaimedHit:
        together = asked.handful is not None and symbol.handful == asked.handful
        if command.mine:
            return symbol.replace(likely=(index,)) if together else symbol
        return symbol.replace(declined=(*symbol.declined, index)) if together or symbol.hit == hit else symbol

    if command.mine:
        _pay(game, index, hit)
        _drop(game, asked)
    else:
        game.note(say("Not %(name)s's: %(die)s.", name=game.name(index), die=words.die(hit.die)))
    game.update(unclaimed=tuple(map(answered, game.state.unclaimed)))
    _place_unclaimed(game)


def move(game: RulesContext, command: MoveHit) -> None:
    """It comes before the turn's Plutonium, which then pays the right seat."""
    game.seat(command.to)
    hits = (Hit(game.turn.number, die) for die in (*supply(game.rules), *game.seat(command.owner).dice))
    hit = next((hit for hit in hits if command.hit.rpartition(":")[0] == _name(hit)), None)
    if hit is None:
        raise RefusalError(say("That hit can no longer be moved."))
    game.update_turn(moved=(*game.turn.moved, MovedHit(command.hit, command.owner, command.to)))
    game.note(say("Plutonium for %(name)s: %(die)s.", name=game.name(command.to), die=words.die(hit.die)))


def _name(hit: Hit) -> str:
    return f"{hit.turn}:{hit.die.kind}:{hit.die.face}"


def _holding(game: RulesContext, hit: Hit) -> tuple[int, ...]:
    """The seats whose green die stayed on the console. A turn later, nothing would show that it had."""
    owners = (index for index in game.people if hit.die.green and hit.die in game.seat(index).dice)
    return tuple(index for index in owners if not rollable(game, index, hit))


def _by_zone(game: RulesContext, die: PlutoniumDie, face: Face) -> tuple[int, ...]:
    """The seat in whose zone the die lies, if it owns such a die."""
    return tuple(index for index in game.people if index == face.zone and die in game.seat(index).dice)


def _throwers(game: RulesContext, roll: Roll, symbols: Sequence[PlutoniumDie]) -> tuple[int, ...]:
    """The seats that have yet to throw, and would throw exactly these dice."""
    kinds, turn = Counter(face.kind for face in roll.dice), game.turn

    def matches(index: int) -> bool:
        owned = dict.fromkeys(game.seat(index).dice)
        dice = Counter({die: rollable(game, index, Hit(turn.number, die)) for die in owned})
        return kinds == Counter(die.kind for die in dice.elements()) and Counter(symbols) <= dice

    enough = (index for index in game.people if len(game.seat(index).dice) >= len(roll.dice))
    return tuple(index for index in enough if index not in turn.thrown and matches(index))


def _was_counted(game: RulesContext, die: PlutoniumDie) -> bool:
    counted = game.turn.unrolled and die in game.state.counted
    if counted:
        game.update(counted=without(game.state.counted, [die]))
    return counted


def _unclaimed_for(game: RulesContext, index: int, hit: Hit) -> UnclaimedHit | None:
    """The symbol that a seat means: one that it was asked about, before any other."""
    unclaimed = [symbol for symbol in game.state.unclaimed if symbol.hit == hit]
    return max(unclaimed, key=lambda symbol: index in candidates(game, symbol), default=None)


def _drop(game: RulesContext, symbol: UnclaimedHit) -> None:
    unclaimed = list(game.state.unclaimed)
    unclaimed.remove(symbol)
    game.update(unclaimed=tuple(unclaimed))


def _place_unclaimed(game: RulesContext) -> None:
    """Pay symbols that have one candidate, or are as many as the dice that could show them."""
    for symbol in sorted(game.state.unclaimed, key=lambda symbol: len(candidates(game, symbol))):
        owners = candidates(game, symbol)
        alike = [other for other in game.state.unclaimed if other.hit == symbol.hit]
        shown = sum(candidates(game, other) == owners for other in alike)
        if len(owners) == 1 or 0 < sum(rollable(game, index, symbol.hit) for index in owners) <= shown:
            _pay(game, owners[0], symbol.hit)
            _drop(game, symbol)
            return _place_unclaimed(game)
    return None


def _pay(game: RulesContext, index: int, hit: Hit, *, tapped: bool = False) -> None:
    if not rollable(game, index, hit):
        raise RefusalError(say("%(name)s has no such die to throw in that turn.", name=game.name(index)))
    _grant(game, index, hit, tapped=tapped)


def _grant(game: RulesContext, index: int, hit: Hit, *, tapped: bool) -> None:
    seat, die = game.seat(index), hit.die
    hit_id = granting.receipt_id(seat, _name(hit))
    for moved in game.turn.moved:
        if (moved.hit, moved.owner) == (hit_id, index):
            turn = game.turn
            game.update_turn(moved=without(turn.moved, [moved]), thrown=without(turn.thrown, [index]))
            _grant(game, moved.to, hit, tapped=False)
            return
    receipt = HitReceipt(
        id=hit_id,
        turn=hit.turn,
        die=die,
        tapped=tapped,
        goods=Goods.of(die.effects),
        follow_ups=tuple(effect for effect in die.effects if effect.icon in FOLLOW_UPS),
    )
    if not die.green:  # lying on the console is what keeps a green die from being thrown again
        game.update_seat(index, hits=(*seat.hits, hit))
    granting.grant(game, index, receipt)
    game.note(say("Plutonium for %(name)s: %(die)s.", name=game.name(index), die=words.die(die)))
