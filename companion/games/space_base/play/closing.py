"""After the last turn: every seat's last choices, and then the winner."""

from companion.games.messages import RefusalError, say
from companion.games.space_base.allocation.search import worthwhile
from companion.games.space_base.cards.effects import Icon
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import Finish, PlayOn, Waive
from companion.games.space_base.model.state import Hit
from companion.games.space_base.play import abilities, allocating, ending, plutonium, prizes, tasks, turns
from companion.games.space_base.play.context import RulesContext

_DECISIVE = (Icon.WIN, Icon.VP, Icon.OTHERS_LOSE, Icon.BONUS_ROLL, Icon.PLACE_CHARGE, Icon.MOVE_CHARGE)
"""The effects that could still change who wins."""


def awaited(game: RulesContext) -> tuple[int, ...]:
    """The seats whose last choices the end of the game is waiting for."""
    if not game.turn.closed or game.state.stopped or not ending.verdict(game):
        return ()
    return tuple(
        index for index in game.playing if index not in game.turn.waived and _has_choice(game, index)
    )


def judge(game: RulesContext) -> None:
    """Derive the winners from the standings. Every command ends with this."""
    state = game.state
    if state.stopped == "by-vp":
        winners = ending.leaders(game)
    elif game.turn.closed and not state.stopped:
        winners = () if awaited(game) else ending.verdict(game)
    else:
        return
    if winners != state.winners:
        game.update(winners=winners)
        if winners:
            game.note(words.victory(tuple(map(game.name, winners))))


def waive(game: RulesContext, command: Waive) -> None:
    game.require_turn(command.turn)
    seats = [index for index in awaited(game) if command.seat in (None, index)]
    if not seats:
        raise RefusalError(say("That has been settled already."))
    game.note(say("No more choices for %(names)s.", names=tuple(map(game.name, seats))))
    game.update_turn(waived=tuple(sorted((*game.turn.waived, *seats))))
    for index in seats:
        prizes.collect_undecided(game, index)
    if not ending.verdict(game):
        turns.next_turn(game)


def may_play_on(game: RulesContext) -> bool:
    """After an adjustment has undone the game's end."""
    return game.turn.closed and not game.state.stopped and not ending.verdict(game)


def play_on(game: RulesContext, command: PlayOn) -> None:
    if not may_play_on(game):
        raise RefusalError(say("That has been settled already."))
    game.note(say("Play goes on."))
    turns.next_turn(game)


def finish(game: RulesContext, command: Finish) -> None:
    for winner in command.winners:
        game.seat(winner)
    if game.setup.dice_only and not command.winners:
        raise RefusalError(say("Say who won: cards were not recorded, so the VP here are not complete."))
    winners = tuple(sorted(set(command.winners))) or ending.leaders(game)
    game.update(stopped="named" if command.winners else "by-vp", winners=winners)
    game.note(words.victory(tuple(map(game.name, winners))))


def _has_choice(game: RulesContext, index: int) -> bool:
    return bool(
        tasks.answerable(game, index)
        or prizes.undecided(game, index)
        or _may_yet_hit(game, index)
        or any(use.has(icon) for use in abilities.usable(game, index) for icon in _DECISIVE)
        or _left_to_default(game, index)
    )


def _may_yet_hit(game: RulesContext, index: int) -> bool:
    if index in plutonium.asked(game):
        return True
    return not game.turn.throws and any(
        plutonium.rollable(game, index, Hit(game.turn.number, die))
        for die in game.seat(index).dice
        if any(effect.icon in _DECISIVE for effect in die.effects)
    )


def _left_to_default(game: RulesContext, index: int) -> bool:
    """Ending a turn accepts the default of one's own roll, and of nobody else's."""
    for roll in game.seat(index).receipts:
        if roll.kind == "roll" and not roll.chosen and roll.turn == game.turn.number:
            position = allocating.position_before(game, index, roll)
            if (roll.bonus or not game.is_active(index)) and len(worthwhile(position)) > 1:
                return True
    return False
