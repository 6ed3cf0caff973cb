"""The cards, cubes and pawns on the real table, and how to move them."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum

from companion.games.commands import Command
from companion.games.exobase import commands
from companion.games.exobase.colony import ColonyReader
from companion.games.exobase.figures import HAB
from companion.games.exobase.goods import RESOURCES
from companion.games.messages import Message, say
from companion.games.pieces import COUNTER, Change, Piece, Pieces, Placement


class ColonyPiece(StrEnum):
    DAY = "day"
    PRODUCTION = "production"
    BANK = "bank"
    HEALTH = "health"
    USES = "uses"
    FOUNDER = "founder"
    PAWN = "pawn"
    ABILITY = "ability"
    LEVEL = "level"
    DAMAGE = "damage"
    UNPOWERED = "unpowered"
    RUIN = "ruin"


ROUTINE = frozenset(ColonyPiece) - {
    ColonyPiece.DAMAGE,
    ColonyPiece.UNPOWERED,
    ColonyPiece.RUIN,
    ColonyPiece.FOUNDER,
}
CUBES = frozenset(
    {ColonyPiece.DAY, ColonyPiece.PRODUCTION, ColonyPiece.BANK, ColonyPiece.HEALTH, ColonyPiece.USES}
)
"""Those that only count something, which a player may leave to the phone."""
_WORDING: dict[tuple[ColonyPiece, bool], Message] = {
    (ColonyPiece.RUIN, True): say("Destroyed, so take out of the base: %(things)s"),
    (ColonyPiece.RUIN, False): say("Put back in the base: %(things)s"),
    (ColonyPiece.FOUNDER, False): say("Dead, so take out with their cards: %(things)s"),
    (ColonyPiece.FOUNDER, True): say("Alive again: %(things)s"),
    (ColonyPiece.DAMAGE, True): say("One damage token on: %(things)s"),
    (ColonyPiece.DAMAGE, False): say("No damage token on: %(things)s"),
    (ColonyPiece.UNPOWERED, True): say("Red cubes in place of energy on: %(things)s"),
    (ColonyPiece.UNPOWERED, False): say("Energy back on: %(things)s"),
    (ColonyPiece.LEVEL, True): say("Levels: %(things)s"),
    (ColonyPiece.LEVEL, False): say("Put back in the location row: %(things)s"),
    (ColonyPiece.ABILITY, True): say("Tuck under founders: %(things)s"),
    (ColonyPiece.ABILITY, False): say("Take from under founders: %(things)s"),
    (ColonyPiece.PAWN, True): say("Place: %(things)s"),
    (ColonyPiece.PAWN, False): say("Put back in the Hab: %(things)s"),
    (ColonyPiece.HEALTH, True): say("Health: %(things)s"),
    (ColonyPiece.USES, True): say("Instant ability cubes: %(things)s"),
    (ColonyPiece.PRODUCTION, True): say("Production: %(things)s"),
    (ColonyPiece.BANK, True): say("Cubes in the Power Bank: %(things)s"),
    (ColonyPiece.DAY, True): say("Time cube on %(things)s"),
}
"""A line for each kind that is on the table, and for each that leaves it. The gravest come first."""
_HOMELESS = say("Take off their work spaces: %(things)s")
_OF_FOUNDER = (ColonyPiece.HEALTH, ColonyPiece.USES, ColonyPiece.PAWN)
_OF_LOCATION = (ColonyPiece.LEVEL, ColonyPiece.DAMAGE, ColonyPiece.UNPOWERED)
_ADJUSTED = {"storage": COUNTER, "energy": ColonyPiece.BANK}


def pieces(colony: ColonyReader) -> Pieces:
    """A pawn in the Hab, and whatever counts zero, is left out."""
    kind = ColonyPiece
    found: list[tuple[str, str, Placement | None]] = [
        (kind.DAY, "", colony.state.day),
        (kind.BANK, "", max(0, colony.bank)),
        *((kind.PRODUCTION, name, amount) for name, amount in colony.production.items()),
    ]
    for pawn in colony.living:
        place = pawn.site or pawn.task
        found += [
            (kind.FOUNDER, pawn.name, 1),
            (kind.HEALTH, pawn.name, pawn.health),
            (kind.USES, pawn.name, max(0, colony.cards.founder(pawn.name).uses - pawn.used)),
            (kind.PAWN, pawn.name, None if place == HAB else place),
            *((kind.ABILITY, card, pawn.name) for card in pawn.abilities),
        ]
    for site in colony.state.sites:
        found += [
            (kind.LEVEL, site.name, site.level),
            (kind.DAMAGE, site.name, site.damage * site.standing),
            (kind.UNPOWERED, site.name, int(site.standing and not site.powered)),
            (kind.RUIN, site.name, int(not site.standing)),
        ]
    return {Piece(str(sort), name): placement for sort, name, placement in found if placement}


def instructions(colony: ColonyReader, changes: Sequence[Change]) -> list[Message]:
    """A line for each kind of piece. What leaves with a founder or a location is not named again."""
    dead = {pawn.name for pawn in colony.state.pawns if not pawn.alive}
    ruins = {site.name for site in colony.state.sites if not site.standing}
    things: defaultdict[tuple[ColonyPiece, bool], list[Message | str]] = defaultdict(list)
    for change in changes:
        kind, name = ColonyPiece(change.piece.kind), change.piece.name
        leaves_with_another = (
            (name in dead and kind in _OF_FOUNDER)
            or (name in ruins and kind in _OF_LOCATION)
            or (kind is ColonyPiece.ABILITY and change.before in dead and not change.after)
        )
        if not leaves_with_another:
            things[kind, kind in CUBES or bool(change.after)].append(_thing(kind, name, change.after))
    wording = _WORDING | {(ColonyPiece.PAWN, False): _HOMELESS} if HAB in ruins else _WORDING
    return [
        line.replace(values={"things": tuple(things[key])}) for key, line in wording.items() if key in things
    ]


def reported(command: Command, change: Change) -> bool:
    kind, name = change.piece
    match command:
        case commands.AdjustColony(counter=counter, of=of):
            return kind == _ADJUSTED.get(counter, counter) and name == (of or "")
        case commands.Place():
            return kind in (ColonyPiece.PAWN, ColonyPiece.LEVEL, ColonyPiece.DAMAGE)
        case commands.KeepTask() | commands.UseAbility():
            return kind in (ColonyPiece.ABILITY, ColonyPiece.USES)
        case commands.ChooseOption(choice=chosen) | commands.Power(name=chosen):
            return kind == ColonyPiece.UNPOWERED and name == chosen
    return False


def _thing(kind: ColonyPiece, name: str, place: Placement | None) -> Message | str:
    if not name:
        return str(place or 0)
    if kind in CUBES or (place and kind in ROUTINE):
        label = RESOURCES[name] if kind is ColonyPiece.PRODUCTION else name
        return say("%(name)s → %(place)s", name=label, place=place or 0)
    return name
