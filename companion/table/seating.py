"""Which phone plays which seat, and each player's choices. All go by name, from game to game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal, TypeVar, get_args

from companion.games.messages import RefusalError, say
from companion.games.model import Model, Versioned
from companion.table.errors import ForbiddenError
from companion.table.history.snapshot import GameSnapshot
from companion.table.storage.documents import Documents

SEATING = "seating"
_CLAIMS_KEPT = 200
_PLAYERS_KEPT = 100

Colour = Literal["teal", "amber", "coral", "blue", "violet", "lime", "pink", "white"]
Shape = Literal["circle", "square", "triangle", "diamond", "heart", "moon", "cross", "drop"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
SHAPES: tuple[Shape, ...] = get_args(Shape)
RGB: Mapping[Colour, tuple[int, int, int]] = {
    "teal": (63, 224, 203),
    "amber": (255, 185, 56),
    "coral": (255, 122, 107),
    "blue": (98, 176, 255),
    "violet": (183, 147, 255),
    "lime": (180, 236, 81),
    "pink": (255, 143, 208),
    "white": (232, 236, 248),
}
"""As the pages draw them."""
T = TypeVar("T")


class Badge(Model):
    """What marks a player on the phones, the table screen and the strip."""

    colour: Colour
    shape: Shape


class SeatClaim(Model):
    """A seat taken or freed. It holds for its game and the later ones, so a paused game keeps its seats."""

    game: int
    player: str
    phone: str | None


class Seating(Versioned):
    phones: dict[str, str] = {}
    """The phone of each player who has made no claim."""
    claims: tuple[SeatClaim, ...] = ()
    picked: dict[str, Badge] = {}
    scored_by_phone: tuple[str, ...] = ()
    """The players who leave their counters' cubes in the box."""

    def holders(self, names: Sequence[str], game: int | None = None) -> list[str | None]:
        """The phone in each seat of a game, by default the latest."""
        claims = sorted(self.claims, key=lambda claim: claim.game)
        claimed = {claim.player: claim.phone for claim in claims if game is None or claim.game <= game}
        return [claimed.get(player, self.phones.get(player)) for player in _players(names)]

    def keeps_score(self, names: Sequence[str]) -> list[bool]:
        """Whether the phone keeps each seat's score."""
        return [player in self.scored_by_phone for player in _players(names)]

    def badges(self, names: Sequence[str]) -> list[Badge]:
        """No two seats share a colour or a shape."""
        picked = [self.picked.get(player) for player in _players(names)]
        colours = _share_out(COLOURS, [badge.colour if badge else None for badge in picked])
        shapes = _share_out(SHAPES, [badge.shape if badge else None for badge in picked])
        return [Badge(colour=colour, shape=shape) for colour, shape in zip(colours, shapes, strict=True)]


def hand_over(
    documents: Documents,
    game: GameSnapshot,
    seat: int,
    phone: str | None,
    may_displace: Callable[[str], bool] = lambda holder: True,
) -> None:
    """Give a seat to a phone, or with `None` free it."""

    def edit(seating: Seating) -> Seating:
        holder = seating.holders(game.rules.names, game.id)[seat]
        if holder is not None and not may_displace(holder):
            raise ForbiddenError(
                say("That seat's phone is connected. Close the game on it, or ask the host to free the seat.")
            )
        claim = SeatClaim(game=game.id, player=_players(game.rules.names)[seat], phone=phone)
        others = [old for old in seating.claims if (old.game, old.player) != (claim.game, claim.player)]
        return seating.replace(claims=(*others, claim)[-_CLAIMS_KEPT:])

    documents.change(SEATING, Seating, edit)


def choose_scoring(documents: Documents, names: Sequence[str], seats: Iterable[int], by_phone: bool) -> None:
    players = [_players(names)[seat] for seat in seats]

    def edit(seating: Seating) -> Seating:
        others = [player for player in seating.scored_by_phone if player not in players]
        return seating.replace(scored_by_phone=tuple(others + players * by_phone)[-_PLAYERS_KEPT:])

    documents.change(SEATING, Seating, edit)


def pick_badge(documents: Documents, names: Sequence[str], seat: int, badge: Badge) -> None:
    def edit(seating: Seating) -> Seating:
        worn = seating.badges(names)
        if any(
            other.colour == badge.colour or other.shape == badge.shape
            for other in worn[:seat] + worn[seat + 1 :]
        ):
            raise RefusalError(say("Another player has that one."))
        worn[seat] = badge
        # Everybody's is stored, or a default could move to the colour just given up.
        now = dict(zip(_players(names), worn, strict=True))
        kept = [(player, old) for player, old in seating.picked.items() if player not in now]
        return seating.replace(picked=dict(kept[-_PLAYERS_KEPT:]) | now)

    documents.change(SEATING, Seating, edit)


def _share_out(options: Sequence[T], wishes: Sequence[T | None]) -> list[T]:
    """Earlier seats get their wish. The rest get the option at their own place, or else the first free."""
    given = {wishes.index(wish): wish for wish in wishes if wish is not None}
    for seat in range(len(wishes)):
        free = (option for option in (options[seat], *options) if option not in given.values())
        if seat not in given:
            given[seat] = next(free)
    return [given[seat] for seat in range(len(wishes))]


def _players(names: Sequence[str]) -> list[str]:
    """Two players may share a name."""
    return [f"{name}#{names[:seat].count(name)}" for seat, name in enumerate(names)]
