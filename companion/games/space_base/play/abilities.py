"""Using a charged ability, or an ongoing one that works once a turn."""

from typing import NamedTuple

from companion.games.messages import RefusalError, say
from companion.games.space_base.cards.effects import Effect, Effects, Icon
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import Use
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.model.state import RollReceipt
from companion.games.space_base.play import allocating, effects, granting, rolls
from companion.games.space_base.play.context import RulesContext

_ONCE_A_TURN = (Icon.SET_DIE, Icon.SWAP_SIDES)


class Usable(NamedTuple):
    card: str
    effects: Effects
    cubes: int
    roll: str | None = None
    """The roll that it would throw again."""

    def has(self, icon: Icon) -> bool:
        return any(effect.icon is icon for effect in self.effects)


def usable(game: RulesContext, index: int) -> list[Usable]:
    if not game.turn.number or game.state.winners:
        return []
    found = _charged(game, index) + _once_a_turn(game, index)
    in_time = [use for use in found if not use.has(Icon.SET_DIE) or _may_set_die(game, index)]
    return in_time + rerolls(game, index)


def rerolls(game: RulesContext, index: int) -> list[Usable]:
    """The cards that could reroll the seat's own latest roll: those that were charged before it."""
    seat = game.seat(index)
    roll = seat.receipt(seat.open_roll or "")
    if not isinstance(roll, RollReceipt) or not roll.active:
        return []
    found, console = [], roll.before.console
    for card, cubes in console.cubes.items():
        ability = console.ability(card, game.cards)
        rerolls = ability and ability.has(Icon.REROLL) and ability.works(own_turn=True)
        if ability and rerolls and cubes >= (price := ability.price(game.players)):
            found.append(Usable(card, ability.effects, price, roll.id))
    playing = roll.turn == game.turn.number and not game.turn.closed
    return found if playing else []


def use(game: RulesContext, command: Use) -> None:
    index = command.seat
    game.require_turn(command.turn)
    if game.replaying:
        _supply_charges(game, index, command)
    ability = next(
        (use for use in usable(game, index) if (use.card, use.roll) == (command.card, command.roll)), None
    )
    if ability is None:
        raise RefusalError(say("That ability cannot be used now."))
    card = game.card_name(index, ability.card, with_reward=False)
    done = words.effects(ability.effects)
    game.note(say("%(name)s uses %(card)s: %(effects)s.", name=game.name(index), card=card, effects=done))
    if ability.roll:
        _declare_reroll(game, index, ability)
    if not ability.cubes or ability.has(Icon.PLACE_CHARGE) or ability.has(Icon.MOVE_CHARGE):
        game.update_seat(index, spent=(*game.seat(index).spent, ability.card))
    effects.run(
        game, index, ability.card, ability.effects, {ability.card: -ability.cubes} if ability.cubes else {}
    )
    if ability.has(Icon.SET_DIE):
        _set_die(game, command.face)


def _charged(game: RulesContext, index: int) -> list[Usable]:
    console = game.seat(index).console
    found = []
    for card, cubes in console.cubes.items():
        ability = console.ability(card, game.cards)
        if not ability or ability.allocating or ability.has(Icon.REROLL):
            continue
        if ability.works(own_turn=game.is_active(index)) and cubes >= (price := ability.price(game.players)):
            found.append(Usable(card, ability.effects, price))
    return found


def _once_a_turn(game: RulesContext, index: int) -> list[Usable]:
    return [
        Usable(card, (Effect(icon=icon),), 0)
        for icon in (_ONCE_A_TURN if game.is_active(index) else ())
        for card in game.ongoing(index, icon)
        if card not in game.seat(index).spent
    ]


def _supply_charges(game: RulesContext, index: int, command: Use) -> None:
    """An ability that was used stands, even if a correction has taken away its charge."""
    roll = allocating.open_roll(game, index, command.roll) if command.roll else None
    console = roll.before.console if roll else game.seat(index).console
    ability = console.ability(card := command.card, game.cards)
    if ability and (short := ability.price(game.players) - console.cubes.get(card, 0)) > 0:
        game.protest(index, say("%(card)s had too few charges.", card=game.card_name(index, card)))
        if roll:
            granting.start_from(game, index, roll)
        game.update_seat(index, console=console.with_cubes({card: short}))
        if roll:
            allocating.pay_roll(game, index, roll.id, roll.dice, bonus=roll.bonus)
            game.notes.clear()


def _may_set_die(game: RulesContext, index: int) -> bool:
    return game.is_active(index) and game.turn.unrolled and len(game.turn.set_dice) < 2


def _set_die(game: RulesContext, face: int | None) -> None:
    if face is None:
        raise RefusalError(say("Say which face the die is set to."))
    dice = (*game.turn.set_dice, face)
    game.update_turn(set_dice=dice)
    game.note(say("A die is set to %(face)s.", face=face))
    if len(dice) == 2 and Rule.PATROL not in game.rules:
        rolls.land(game, (dice[0], dice[1]))


def _declare_reroll(game: RulesContext, index: int, ability: Usable) -> None:
    roll = allocating.open_roll(game, index, ability.roll)
    for other in game.seats:
        if game.seat(other).receipt(roll.id):
            granting.start_from(game, other, allocating.open_roll(game, other, roll.id))
    if roll.bonus:
        granting.owe(game, index, Effect(icon=Icon.BONUS_ROLL), roll.id, ability.card, rethrow=True)
    else:
        game.update_turn(dice=None, rerolls=game.turn.rerolls + 1)
