"""The regions of the phone and of the table screen: the shell's, round those that the game gives."""

from collections.abc import Callable
from typing import NamedTuple

from companion.table.history.snapshot import GameSnapshot
from web.access import visitor
from web.dice.sheets import is_provisional
from web.dice.tray import latest_tray
from web.games.catalogue import PAGES
from web.games.pages import GamePages, Viewpoint
from web.prompts import prompts
from web.regions import Region, Regions, region, whole
from web.roster import away_seats, phoneless_seats, roster, told
from web.services import services

_LOG_LINES = 8


class OwnSeat(NamedTuple):
    seat: int
    total: dict[str, int]
    asked: bool
    behind: bool
    """Whether it has pieces to move."""


def phone(at: Viewpoint) -> Regions:
    game, seat, status = at.game, at.seat, at.game.status
    pages, names, badges = PAGES[game.rules.id], game.rules.names, roster(game).badges
    own = visitor().own_seats(game)
    tabs = [_own_seat(pages, at, each) for each in own] if len(own) > 1 else []
    calls = [f"turn-{status.turn}"] * (status.active in own)
    calls += [f"seat-{tab.seat}" for tab in tabs if tab.asked and tab.seat != seat]
    name, worn = (None, None) if seat is None else (names[seat], badges[seat])
    regions = {
        "view": region("phone.html", "frame", game.recent[0].id, status.turn, " ".join(calls), seat, worn),
        "phone": region("phone.html", "body", name, worn),
        "undo": _undo(game),
    }
    if seat is None:
        return regions | {"seat": whole("parts/take_a_seat.html")}
    regions |= seat_page(at)
    regions["phone-dice"] = _dice(pages, game, 3 if "pause" in regions else 4)
    if tabs:
        regions["own-seats"] = region("phone.html", "own_seats", pages, tabs, seat, names, badges)
    if others := [
        each for each in status.awaited if each not in (*own, *status.absent) and at.actor.may_play(each)
    ]:
        regions["stand-in"] = region("prompts.html", "stand_in", others, names, badges)
    return regions


def seat_page(at: Viewpoint) -> Regions:
    """Under the root `seat`, which a sheet can show too."""
    game, pages = at.game, PAGES[at.game.rules.id]
    assert at.seat is not None
    past = game.total_turn < game.status.turn and bool(game.dice)
    total = region("turn.html", "total", pages, game.total(at.seat), past)
    return {"total": total, **prompts(pages, at), **pages.phone(at)}


def screen(at: Viewpoint) -> Regions:
    game, status, given = at.game, at.game.status, services()
    pages, holders, entry = PAGES[game.rules.id], roster(game).holders, game.recent[0].id
    phoneless = phoneless_seats(game)
    # Seats that have no phone by the second round are played from here.
    gathering = bool(phoneless) and (game.practice or status.turn <= len(holders)) and not status.over
    news = [(line.entry.notes[0], line.status) for line in game.news[:_LOG_LINES] if line.entry.notes]
    regions = {
        "view": region("screen.html", "frame", entry, status.turn),
        "headline": region("screen.html", "title", pages),
        "screen-tools": region(
            "screen.html", "tools", game.practice, None if gathering else given.codes.join
        ),
        "undo": _undo(game),
        "recent": region("screen.html", "recent", news),
    }
    if not status.over and (away := away_seats(game)):
        names, badges = game.rules.names, roster(game).badges
        regions["lost-phones"] = region("parts/seating.html", "lost_phones", away, names, badges)
    if gathering:
        regions["invitation"] = region("screen.html", "invitation", given.address(), given.codes.join)
    if pages.uses_dice:
        regions["screen-dice"] = _dice(pages, game, 12)
        regions["reader"] = region("screen.html", "reader", given.worker.status)
        regions["tray"] = region("dice.html", "tray", latest_tray(game))
    return {**regions, **prompts(pages, at), **pages.screen(at)}


FRAMES: dict[str, Callable[[Viewpoint], Regions]] = {"phone": phone, "screen": screen}


def _own_seat(pages: GamePages, at: Viewpoint, seat: int) -> OwnSeat:
    game = at.game
    asked = seat in game.status.awaited or pages.has_question(game.rules.view(game.state, seat))
    return OwnSeat(seat, game.total(seat), asked, seat != at.seat and told(game, seat).lasting)


def _undo(game: GameSnapshot) -> Region:
    return region("macros.html", "undo_icon", game.head.tip, game.head.undo is not None)


def _dice(pages: GamePages, game: GameSnapshot, room: int) -> Region:
    unsure = list(filter(is_provisional, pages.dice_that_matter(game.dice)))
    return region("turn.html", "thrown", pages, game.dice, unsure, room)
