"""The small views that the phone, the table screen and the sheets share."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.games.messages import Message
from companion.games.space_base.cards.goods import Goods
from companion.games.space_base.model.dice import BLANK, PATROL
from companion.games.space_base.views.types import Gained, Phase, SeatView, SpaceBaseView
from companion.table.history.snapshot import RolledDie
from companion.table.seating import Badge


class Headline(NamedTuple):
    text: Message
    phase: Phase
    subject: Badge | None
    awaited: list[Badge]
    last_round: bool
    overrun: tuple[int, int] | None
    """The level of the next, and the turns until it."""
    practice_track: bool


def headline(view: SpaceBaseView, badges: Sequence[Badge]) -> Headline:
    subject, track = view.winners[0] if view.winners else view.active, view.track
    ahead = track and view.phase in ("roll", "reroll", "spend") and track.turns_to_overrun
    return Headline(
        text=view.headline,
        phase=view.phase,
        subject=None if subject is None else badges[subject],
        awaited=[badges[seat] for seat in view.awaited],
        last_round=view.last_round and not view.winners,
        overrun=(track.next_level, ahead) if track and ahead else None,
        practice_track=bool(track and track.track.practice),
    )


def counters_in(view: SpaceBaseView, own: Goods | None = None) -> list[str]:
    """In the order of the real board."""
    tokens = ["tokens"] if view.shipyard or (own and own.tokens) else []
    return tokens if view.dice_only else ["credits", "income", "vp", *tokens]


def has_choice(paid: Gained, *, dice_only: bool = False) -> bool:
    """With no cards recorded, another way is worth offering only if it spends something."""
    outcomes = any(not dice_only or each.payout.spends for each in paid.outcomes)
    return paid.kind != "hit" and bool(paid.buttons or paid.cures or outcomes)


def closed_sectors(me: SeatView) -> list[int]:
    """Where no card can be stationed."""
    return [
        each.number
        for each in me.sectors
        if each.overrun or (each.station and each.station.card.kind == "colony")
    ]


def has_question(view: SpaceBaseView) -> bool:
    return bool(view.me and view.me.questions)


def dice_that_matter(dice: Sequence[RolledDie]) -> list[RolledDie]:
    """All but blank Plutonium. A blank patrol die stays, since it may be a misread ship."""
    return [die for die in dice if die.face != BLANK or die.kind == PATROL]


def breadth(name: str) -> float:
    """In ordinary letters, for choosing a size of type that fits."""
    widths = (1.7 if each in "MWmw@" or ord(each) > 0x2FFF else 1.2 if each.isupper() else 1 for each in name)
    return round(sum(widths), 1)
