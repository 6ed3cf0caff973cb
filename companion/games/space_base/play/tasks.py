"""Tasks that are answered by naming one of the seat's own cards or sectors."""

from companion.games.messages import RefusalError, say
from companion.games.space_base.cards.card import SECTORS
from companion.games.space_base.cards.effects import SHOPPING, Icon
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import Answer
from companion.games.space_base.model.console import Console
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.model.state import Task
from companion.games.space_base.play import granting
from companion.games.space_base.play.context import RulesContext

_TWO_CARDS = (Icon.MOVE_CHARGE, Icon.SWAP_SIDES)


def cards_for(game: RulesContext, index: int, task: Task) -> list[str]:
    seat = game.seat(index)
    console = seat.console
    # A card that passes charges on takes none back in that turn, or it could gather them all at once.
    givers = (task.card, *(seat.spent if task.card else ()))
    ships = {card: spot for card, spot in console.placed() if game.cards[card].is_ship}
    match task.effect.icon:
        case Icon.PLACE_CHARGE:
            return _with_room(game, console, givers)
        case Icon.MOVE_CHARGE if task.picked:
            return _with_room(game, console, (*givers, task.picked)) if task.picked in console.cubes else []
        case Icon.MOVE_CHARGE:
            return [card for card in console.cubes if _with_room(game, console, (*givers, card))]
        case Icon.EXCHANGE:
            own = ships.get(task.card or "")
            return [card for card, spot in ships.items() if own and spot != own]
        case Icon.SWAP_SIDES if task.picked:
            return [card for card, spot in ships.items() if spot.deployed and task.picked in ships]
        case Icon.SWAP_SIDES:
            return [card for card, spot in ships.items() if console.deployed and not spot.deployed]
    return []


def sectors_for(game: RulesContext, index: int, task: Task) -> list[int]:
    console = game.seat(index).console
    match task.effect.icon:
        case Icon.DEPLOY_ANY:
            return [sector for sector, card in console.station.items() if game.cards[card].is_ship]
        case Icon.MOVE_DEPLOYED:
            return [sector for sector in console.deployed if sector + 1 in SECTORS]
    return []


def answerable(game: RulesContext, index: int) -> list[Task]:
    """The seat's tasks, less those with no card or sector to pick just now."""
    return [
        task
        for task in game.seat(index).tasks
        if task.effect.icon in (*SHOPPING, Icon.BONUS_ROLL)
        or cards_for(game, index, task)
        or sectors_for(game, index, task)
    ]


def answer(game: RulesContext, command: Answer) -> None:
    index = command.seat
    task = game.seat(index).task(command.task)
    if task is None:
        raise RefusalError(say("That has been settled already."))
    name, effect = game.name(index), words.effect(task.effect)
    if command.card is None and command.sector is None:
        granting.finish_task(game, index, task)
        game.note(say("%(name)s is done with: %(effect)s.", name=name, effect=effect))
    elif command.sector in sectors_for(game, index, task):
        game.note(
            say(
                "%(name)s picks sector %(sector)s to: %(effect)s.",
                name=name,
                sector=command.sector,
                effect=effect,
            )
        )
        _answer_sector(game, index, task, command.sector)
    elif command.card in cards_for(game, index, task):
        card = game.card_name(index, command.card)
        game.note(say("%(name)s picks %(card)s to: %(effect)s.", name=name, card=card, effect=effect))
        _answer_card(game, index, task, command.card)
    else:
        raise RefusalError(say("That cannot be picked for this."))


def _answer_sector(game: RulesContext, index: int, task: Task, sector: int) -> None:
    console = game.seat(index).console
    if task.effect.icon is Icon.DEPLOY_ANY:  # stays open for further sectors
        game.rearrange(index, console.cleared(sector))
        return
    source, target = Spot(sector, deployed=True), Spot(sector + 1, deployed=True)
    game.rearrange(
        index, console.holding(target, console.at(target) + console.at(source)).holding(source, ())
    )
    granting.finish_task(game, index, task)


def _answer_card(game: RulesContext, index: int, task: Task, card: str) -> None:
    seat, icon = game.seat(index), task.effect.icon
    if icon in _TWO_CARDS and task.picked is None:
        game.update_seat(
            index,
            tasks=tuple(task.replace(picked=card) if each.id == task.id else each for each in seat.tasks),
        )
        return
    granting.finish_task(game, index, task)
    if icon in (Icon.PLACE_CHARGE, Icon.MOVE_CHARGE):
        game.rearrange(
            index, seat.console.with_cubes({card: 1, **({task.picked: -1} if task.picked else {})})
        )
    else:
        game.rearrange(
            index, seat.console.renamed({(first := task.picked or task.card or card): card, card: first})
        )


def _with_room(game: RulesContext, console: Console, excluded: tuple[str | None, ...]) -> list[str]:
    return [
        card
        for card, _ in console.placed()
        if card not in excluded and console.has_room(card, game.cards, game.players)
    ]
