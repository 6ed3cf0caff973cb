"""Set-up: the starting consoles, the first ships, who starts and what the others get for waiting."""

from collections import Counter

from companion.games.messages import RefusalError, say
from companion.games.space_base.cards.card import SECTORS
from companion.games.space_base.cards.catalogue import EXTRA_STARTING_SHIPS, starting_ship
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model import words
from companion.games.space_base.model.commands import Begin, DraftShips, Pick
from companion.games.space_base.model.console import Console
from companion.games.space_base.model.dice import PlutoniumDie, supply
from companion.games.space_base.model.fleet import Spot
from companion.games.space_base.model.saga import Mode, Rule
from companion.games.space_base.model.setup import SpaceBaseSetup
from companion.games.space_base.model.state import CUBE_COSTS, Seat, Shipyard, SpaceBaseState
from companion.games.space_base.play import picks, turns
from companion.games.space_base.play.context import CardIndex, RulesContext

_STARTING_GREEN = PlutoniumDie("green", "right")
MOST_WITHOUT_EXTRA_SHIPS = 5


def start(card_index: CardIndex) -> SpaceBaseState:
    setup, story = card_index.config.setup, card_index.config.campaign.story
    rules = card_index.rules(story)
    has_green = setup.mode is Mode.SHROOM_DOOM and _STARTING_GREEN in supply(rules)
    seats = tuple(
        Seat(
            console=_starting_console(setup),
            goods=starting_goods(setup)._replace(tokens=int(Rule.PLUTONIUM in rules)),
            preference=preference,
            cube_slots=CUBE_COSTS if Rule.SECTOR_13 in rules else (),
            dice=(_STARTING_GREEN,) if has_green else (),
            ready=setup.dice_only or (setup.in_progress and name in setup.computers),
            player=setup.computers.get(name, "person"),
            throws=setup.computers_throw and name in setup.computers,
        )
        for name, preference in zip(setup.names, card_index.config.preferences, strict=True)
    )
    shipyard = Shipyard() if setup.shipyard or setup.computers else None
    return SpaceBaseState(seats=seats, story=story, shipyard=shipyard)


def starting_goods(setup: SpaceBaseSetup) -> Goods:
    income = int(setup.light_speed or setup.mode is Mode.TERRA_PROXIMA)
    return Goods(credits=15 if setup.light_speed else 5, income=income)


def ships_drawn(setup: SpaceBaseSetup) -> Counter[int]:
    """How many ships of each level a player draws."""
    return Counter({1: 4, 2: 2} if setup.light_speed else {1: 1})


def seat_bonus(mode: Mode, place: int) -> Goods:
    """For the player who is this many turns behind the first."""
    if place < 3:
        return Goods(credits=place)
    return Goods(credits=3 if place < 5 else 4) if mode is Mode.TERRA_PROXIMA else Goods(income=1)


def draft(game: RulesContext, command: DraftShips) -> None:
    index, setup = command.seat, game.setup
    _require_setup(game)
    if setup.in_progress:
        game.note(say("%(name)s's console is entered.", name=game.name(index)))
        game.update_seat(index, ready=True)
        return
    seat = game.seat(index)
    console = _starting_console(setup).replace(forecast=seat.console.forecast)
    game.update_seat(index, console=console)
    credits, levels, ships = starting_goods(setup).credits, Counter[int](), []
    for pick in command.picks:
        card = picks.card_of(game, index, pick.replace(level=pick.level or 1))
        console = console.with_card(card.id, Spot(picks.sector_of(pick, picks.printed_sectors(card))))
        game.update_seat(index, console=console)
        if card.cost is None:
            raise RefusalError(say("Enter this card's cost first."))
        credits -= card.cost
        levels[card.level if card.kind == "ship" else 0] += 1
        ships.append(words.card(card))
    if levels - ships_drawn(setup) or not (levels or setup.light_speed):
        raise RefusalError(say("Those are not ships that you can have drawn."))
    if credits < 0:
        game.protest(index, say("You cannot afford those ships."))
    note = say("%(name)s starts with %(ships)s.", name=game.name(index), ships=words.listed(ships))
    game.note(note)
    game.update_seat(index, drafted=command.picks, ready=command.done)
    game.change_goods(index, Goods(credits=max(credits, 0) - seat.goods.credits), note)


def awaited(game: RulesContext) -> tuple[int, ...]:
    forecasting = Rule.SECTOR_13 in game.rules
    seats = ((index, game.seat(index)) for index in game.playing)
    return tuple(
        index for index, seat in seats if not seat.ready or (forecasting and not seat.console.forecast)
    )


def favourites(game: RulesContext) -> list[int]:
    """Who drew the highest sector or, at light speed, kept the most credits and then bought the highest."""

    def sector_drawn(pick: Pick) -> int:
        printed = game.cards[pick.card].sector if pick.card else None
        return printed or pick.sector or 0

    def claim(seat: Seat) -> tuple[int, int]:
        credits = seat.goods.credits if game.setup.light_speed else 0
        return credits, max(map(sector_drawn, seat.drafted), default=0)

    claims = {index: claim(game.seat(index)) for index in game.playing}
    return [index for index in claims if claims[index] == max(claims.values())]


def begin_if_ready(game: RulesContext) -> None:
    if game.turn.number or game.state.winners or game.setup.in_progress or awaited(game):
        return
    if len(ahead := favourites(game)) == 1:
        begin(game, Begin(first=ahead[0]))


def begin(game: RulesContext, command: Begin) -> None:
    _require_setup(game)
    first = command.first
    active = first if command.active is None or not game.setup.in_progress else command.active
    game.seat(first)
    game.require_playing(active)
    game.note(say("%(name)s goes first.", name=game.name(first)))
    for index in game.seats:
        game.update_seat(index, drafted=(), ready=True)
    if not game.setup.in_progress:
        _pay_for_waiting(game, first)
    game.update(first=first)
    turns.begin(game, active)


def _pay_for_waiting(game: RulesContext, first: int) -> None:
    order = sorted(game.playing, key=lambda index: (index - first) % game.players)
    for place, index in enumerate(order[1:], 1):
        bonus = seat_bonus(game.setup.mode, place)
        game.change_goods(index, bonus, say("For waiting to start"))
        game.note(
            say("%(name)s gets %(goods)s for the wait.", name=game.name(index), goods=words.goods(bonus))
        )


def _require_setup(game: RulesContext) -> None:
    if game.turn.number:
        raise RefusalError(say("The game has already begun."))


def _starting_console(setup: SpaceBaseSetup) -> Console:
    if setup.dice_only:
        return Console()
    extra = EXTRA_STARTING_SHIPS if len(setup.names) > MOST_WITHOUT_EXTRA_SHIPS else {}
    return Console(
        station={sector: starting_ship(sector) for sector in SECTORS},
        deployed={sector: (ship,) for sector, ship in extra.items()},
    )
