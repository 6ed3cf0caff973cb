"""What lies on the real boards, and how to tell a player to move it."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from functools import lru_cache
from itertools import zip_longest

from companion.games.commands import Command
from companion.games.messages import Message, say, say_count
from companion.games.pieces import COUNTER, Change, Piece, Pieces, Placement
from companion.games.space_base.cards.card import SECTOR_13
from companion.games.space_base.model import commands as c
from companion.games.space_base.model import words
from companion.games.space_base.model.dice import PlutoniumDie
from companion.games.space_base.model.fleet import Fleet, Spot
from companion.games.space_base.model.saga import Rule
from companion.games.space_base.play.context import RulesContext


class PieceKind(StrEnum):
    CARD = "card"
    """Placed by its sector, which is negative once it is deployed."""
    FACE_DOWN = "face-down"
    CHARGE = "charge"
    GREEN = "green"
    """Green dice on the console."""
    DIE = "die"
    FORECAST = "forecast"
    SLOT = "slot"
    MARKER = "marker"
    PATROL = "patrol"


ROUTINE = frozenset({PieceKind.CHARGE, PieceKind.GREEN, PieceKind.MARKER, PieceKind.PATROL})
_CUBES = (PieceKind.FORECAST, PieceKind.SLOT)
_MOVED_BY_HAND: dict[type[Command], tuple[PieceKind, ...]] = {
    c.DraftShips: (PieceKind.CARD,),
    c.BuyDie: (PieceKind.DIE,),
    c.BuyCube: _CUBES,
    c.Forecast: _CUBES,
    c.Define: (PieceKind.CARD,),
    c.IdentifyCard: (PieceKind.CARD,),
    c.AdjustCard: (PieceKind.CARD,),
    c.AdjustCubes: (PieceKind.CHARGE,),
    c.AdjustOverrun: (PieceKind.FACE_DOWN,),
    c.AdjustDice: (PieceKind.DIE, PieceKind.GREEN),
    c.AdjustForecast: _CUBES,
    c.AdjustTable: (PieceKind.MARKER, PieceKind.PATROL),
}


def of_seat(game: RulesContext, index: int) -> Pieces:
    seat = game.seat(index)
    console = seat.console
    small: dict[PieceKind, Mapping[str, int]] = {
        PieceKind.CHARGE: console.cubes,
        PieceKind.GREEN: {face: console.green.count(face) for face in console.green},
        PieceKind.DIE: {":".join(die): seat.dice.count(die) for die in seat.dice},
        PieceKind.FORECAST: dict.fromkeys(map(str, console.forecast), 1),
        PieceKind.SLOT: dict.fromkeys(map(str, seat.cube_slots), 1),
    }
    return {
        **{Piece(PieceKind.FACE_DOWN, str(sector)): level for sector, level in console.overrun.items()},
        **_cards(game.fleet(index)),
        **{Piece(kind, name): at for kind, pieces in small.items() for name, at in pieces.items()},
    }


@lru_cache(maxsize=32)
def _cards(fleet: Fleet) -> Pieces:
    return {Piece(PieceKind.CARD, card): _placement(spot) for card, spot in fleet.spots.items()}


def shared(game: RulesContext) -> Pieces:
    rows = enumerate(game.state.patrol, 1)
    pieces = {Piece(PieceKind.PATROL, str(level)): tokens for level, tokens in rows if tokens}
    if Rule.NEUROMYCELIA in game.rules:
        pieces[Piece(PieceKind.MARKER, "neuromycelia")] = game.track.position(game.state.marker)
    return pieces


def reported(command: Command, change: Change) -> bool:
    """Whether the player moved this piece in giving the command."""
    kind, name = change.piece
    if isinstance(command, c.Adjust):
        return change.piece == Piece(COUNTER, command.counter)
    if isinstance(command, c.Purchase) and kind == COUNTER:
        return not change.after and _number(change.before) < (command.board or 0)
    if isinstance(command, c.Buy | c.Cure) and kind == PieceKind.PATROL:
        return True
    if isinstance(command, c.Buy | c.Cure) and kind == PieceKind.CARD:
        before, after = _number(change.before), _number(change.after)
        return not before or (before > 0 and after == -before)
    if isinstance(command, c.Cure) and kind == PieceKind.FACE_DOWN:
        return name == str(command.overrun)
    return kind in _MOVED_BY_HAND.get(type(command), ())


def instructions(game: RulesContext, changes: Sequence[Change]) -> Iterator[Message]:
    """A face-down card goes together with the ship that it displaces, and a cube with where it goes."""
    laid = {int(piece.name) for piece, _, level in changes if piece.kind == PieceKind.FACE_DOWN and level}
    displaced = {
        _number(before): piece
        for piece, before, after in changes
        if piece.kind == PieceKind.CARD and before in laid and after == -_number(before)
    }
    for piece, before, after in sorted(changes, key=_room_first):
        if piece.kind == PieceKind.FACE_DOWN:
            yield _face_down(int(piece.name), _number(after), displaces=int(piece.name) in displaced)
        elif piece not in displaced.values() and piece.kind not in _CUBES:
            yield _instruction(game, piece, _number(before), _number(after))
    yield from _cubes([change for change in changes if change.piece.kind in _CUBES])


def _room_first(change: Change) -> bool:
    """A card leaves its sector before another is stationed there."""
    return bool(change.after) or change.piece.kind not in (PieceKind.CARD, PieceKind.FACE_DOWN)


def _instruction(game: RulesContext, piece: Piece, before: int, after: int) -> Message:
    name = piece.name
    match piece.kind:
        case PieceKind.CARD if after == -before < 0 and _is_starting_ship(game, name):
            return say("Deploy %(card)s", card=_card_name(game, name, before))
        case PieceKind.CARD:
            return _card(_card_name(game, name, before), before, after)
        case PieceKind.CHARGE:
            return _charges(_card_name(game, name, _whereabouts(game, name)), before, after)
        case PieceKind.GREEN:
            return _green(PlutoniumDie("green", name), before, after)
        case PieceKind.DIE:
            die = words.die(PlutoniumDie(*name.split(":")))  # type: ignore[arg-type]
            if after:
                return say("Have in your Plutonium: %(count)s × %(die)s", count=after, die=die)
            return say("Give back: %(count)s × %(die)s", count=before, die=die)
        case PieceKind.MARKER:
            return say("Move the neuromycelia marker to space %(space)s", space=after)
    if after == before + 1:
        return say("Put a patrol token on level %(level)s, card %(column)s", level=name, column=after)
    return say_count(
        "Level %(level)s has %(num)s patrol token",
        "Level %(level)s has %(num)s patrol tokens",
        after,
        level=name,
    )


def _face_down(sector: int, level: int, *, displaces: bool) -> Message:
    if not level:
        return say("Take the face-down card out of %(sector)s", sector=sector)
    if displaces:
        return say(
            "Deploy the ship in %(sector)s, and lay a level %(level)s card face down",
            level=level,
            sector=sector,
        )
    return say("Lay a level %(level)s card face down in %(sector)s", level=level, sector=sector)


def _card(card: str | Message, before: int, after: int) -> Message:
    if not after:
        if before > 0:
            return say("Take %(card)s out of %(sector)s", card=card, sector=before)
        return say("Take %(card)s off your console", card=card)
    if after < 0:
        return say("Deploy %(card)s in %(sector)s", card=card, sector=-after)
    if after == -before:
        return say("Turn over %(card)s, and station it", card=card)
    if after == SECTOR_13:
        return say("Put %(card)s under sector 13", card=card)
    return say("Station %(card)s in %(sector)s", card=card, sector=after)


def _green(die: PlutoniumDie, before: int, after: int) -> Message:
    if max(before, after) > 1 or not die.green:
        return say("Have on your console: %(count)s × %(die)s", count=after, die=words.die(die))
    if after:
        return say("Put %(die)s on your console", die=words.green(die.green))
    return say("Take %(die)s off your console", die=words.green(die.green))


def _charges(card: str | Message, before: int, after: int) -> Message:
    if after:
        return say_count("%(num)s charge on %(card)s", "%(num)s charges on %(card)s", after, card=card)
    return say_count("Take the charge off %(card)s", "Take the charges off %(card)s", before or 1, card=card)


def _cubes(changes: Sequence[Change]) -> Iterator[Message]:
    left = [_cube_place(piece) for piece, _, after in changes if not after]
    filled = [_cube_place(piece) for piece, _, after in changes if after]
    for source, target in zip_longest(left, filled):
        if source and target:
            yield say("Move a forecast cube from %(source)s to %(target)s", source=source, target=target)
        elif target:
            yield say("Put a forecast cube on %(number)s", number=target)
        else:
            yield say("Take the forecast cube off %(number)s", number=source)


def _cube_place(piece: Piece) -> str | Message:
    return say("slot %(cost)s", cost=piece.name) if piece.kind == PieceKind.SLOT else piece.name


def _is_starting_ship(game: RulesContext, card_id: str) -> bool:
    """Its name already says its sector."""
    return card_id in game.cards and game.cards[card_id].kind == "start"


def _whereabouts(game: RulesContext, card_id: str) -> int:
    spots = (game.fleet(index).spots.get(card_id) for index in game.seats)
    return next((_placement(spot) for spot in spots if spot), 0)


def _card_name(game: RulesContext, card_id: str, placement: int) -> str | Message:
    """An undo can take away the definition of a card that is still on the real board."""
    card = game.cards.get(card_id)
    spot = Spot(abs(placement), deployed=placement < 0) if placement else None
    return words.held(card, spot) if card else say("an unknown card")


def _placement(spot: Spot) -> int:
    return -spot.sector if spot.deployed else spot.sector


def _number(placement: Placement | None) -> int:
    return int(placement or 0)
