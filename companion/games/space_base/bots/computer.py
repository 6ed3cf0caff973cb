"""The computer's seat at a real table: it buys what people have entered, and draws the rest unseen."""

from random import Random

from companion.games.commands import Command
from companion.games.space_base.bots import throwing
from companion.games.space_base.bots.levels import policy
from companion.games.space_base.bots.market import Market
from companion.games.space_base.model.commands import Begin, ClaimHit, PlayOn
from companion.games.space_base.model.ids import Purpose, RequestId
from companion.games.space_base.model.state import Hit
from companion.games.space_base.play import mining, opening, overruns, plutonium, requests, shipyard
from companion.games.space_base.play.context import RulesContext

PLUTONIUM_PRICE = 3
"""Nobody enters the Mining Station, so the computer draws from the bag at the middle price."""


def move(game: RulesContext, seat: int, seed: str) -> Command | None:
    held = game.seat(seat)
    if not held.is_computer or game.state.winners or _waits_to_draw(game):
        return None
    seed = f"{seed}:{game.turn.number}:{seat}"
    if hit := _hit(game, seat, seed):
        return hit
    rng = Random(f"{seed}:{len(held.dice)}:{len(held.receipts)}")
    command = policy(held.player, rng).move(game, seat, _market(game, rng))
    if isinstance(command, Begin | PlayOn):  # those are for the people to settle
        return None
    return command or (_throw(game, seat, seed) if held.throws else None)


def _waits_to_draw(game: RulesContext) -> bool:
    """Its first ship must be none that lies on the table."""
    if game.turn.number or game.setup.in_progress:
        return False
    lacking = any(gap > 0 for gap in shipyard.gaps(game).values())
    return lacking or any(index in game.people for index in opening.awaited(game))


def _market(game: RulesContext, rng: Random) -> Market:
    bag = [die for die, left in mining.dice_left(game).items() for _ in range(left)]
    return Market(
        cards=tuple(card.id for card in shipyard.on_show(game)),
        tokens=shipyard.with_tokens(game),
        dice=((rng.choice(bag), PLUTONIUM_PRICE),) if bag else (),
    )


def _hit(game: RulesContext, seat: int, seed: str) -> ClaimHit | None:
    """Its Plutonium is thrown once the turn's dice are, and the hits are claimed one by one."""
    held, turn = game.seat(seat), game.turn.number
    for die in dict.fromkeys(held.dice if game.turn.dice else ()):
        claimed = sum(each.kind == "hit" and (each.turn, each.die) == (turn, die) for each in held.receipts)
        rng, left = Random(f"{seed}:{die}"), plutonium.rollable(game, seat, Hit(turn, die))
        if left and sum(throwing.hits(rng) for _ in range(claimed + left)) > claimed:
            return ClaimHit(seat=seat, turn=turn, die=die)
    return None


def _throw(game: RulesContext, seat: int, seed: str) -> Command | None:
    for request in () if overruns.awaited(game) else requests.dice_wanted(game):
        own_roll = game.turn.dice and RequestId.parse(request.id).purpose is Purpose.OWN_ROLL
        if request.seat == seat and (request.awaited or own_roll):
            return throwing.thrown(request, Random(f"{seed}:{request.id}"))
    return None
