"""A walk through every page and sheet of Space Base."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.games.space_base import SpaceBase
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.table.storage.documents import library_name
from tests.web.games.space_base.situations import play_until, setup_for


def opens(sheet, within=""):
    return f"{within} [data-sheet={sheet}]:enabled"


def asks(kind):
    return lambda view: any(question.kind == kind for question in view.me.questions[:1])


def has_a_choice(view):
    roll = next(iter(view.me.gained), None)
    return view.round >= 7 and roll and len(roll.outcomes) > 1 and not view.me.questions and view.active


def may_buy_well(view):
    me = view.me
    return view.round >= 5 and me.may_buy_card and me.goods.credits >= 6 and not me.questions


@dataclass(frozen=True)
class Scene:
    """A moment of a game. Each stop is an address, and what to tap there."""

    setup: object
    wanted: Callable
    stops: dict[str, tuple[str, ...]]


_SECTOR_6 = "#console [data-number='6']"
_OFFER = "#sheet .offer:not(.offer--beyond)"
_ADJUST = ("/play", "#menu", opens("adjust", "#sheet"))
_MORE = ("/play", "#menu", opens("more"))
_EDIT = ("/play", "#console .box--deployed", opens("edit_sector"))
SCENES = (
    Scene(
        setup_for("shroom-doom", 3, light_speed=True),
        asks("draft"),
        {
            "setup": ("/play",),
            "draft": ("/play", _SECTOR_6),
            "setup-screen": ("/screen",),
            "new": ("/new/space-base",),
            "campaign": ("/space-base/campaign",),
            "tracks": ("/space-base/tracks", *(f"[data-add-space='{level}']:visible" for level in "001002")),
            "cards": ("/space-base/cards",),
            "card": ("/space-base/card?id=L1-01c", "[data-key=tab-ability]"),
        },
    ),
    Scene(
        setup_for("shroom-doom", 7),
        has_a_choice,
        {
            "gain": ("/play",),
            "ways": ("/play", opens("ways")),
            "standings": ("/play", opens("standings")),
            "odds": (*_MORE, opens("odds", "#sheet")),
            "receipts": ("/play", "#total"),
            "badge": (*_MORE, opens("badge")),
            "sector": _EDIT[:-1],
            "edit-sector": (*_EDIT, "#sheet summary"),
            "find-card": (*_EDIT, "#sheet .sheet__body > [data-sheet=find_card]"),
            "rival": ("/play", ".tool--arrow"),
            "adjust": (*_ADJUST, "#adjust-dice summary"),
            "adjust-table": (*_ADJUST, opens("adjust_table"), "#finish summary"),
            "adjust-track": (*_ADJUST, opens("adjust_table"), opens("adjust_track")),
            "screen": ("/screen",),
        },
    ),
    Scene(
        setup_for("terra-proxima", 4),
        may_buy_well,
        {
            "turn": ("/play",),
            "shop": ("/play", _SECTOR_6),
            "search": ("/play", "#dock [data-sheet=shop]"),
            "confirm": ("/play", _SECTOR_6, _OFFER),
            "odds-after": ("/play", _SECTOR_6, _OFFER, opens("odds", "#sheet")),
            "define": ("/play", _SECTOR_6, _OFFER, opens("define", "#sheet")),
            "extras": ("/play", opens("extras")),
            "upgrades": ("/play", opens("extras"), opens("shop", "#sheet")),
            "move-cube": ("/play", opens("extras"), opens("move_cube", "#sheet")),
        },
    ),
    Scene(setup_for("shroom-doom", 2), asks("overrun"), {"overrun": ("/play",)}),
    Scene(
        setup_for("shroom-doom", 2),
        lambda view: any(each.cures for each in view.me.questions[:1]),
        {
            "forecast": ("/play",),
            "cure": ("/play", "#console .answers"),
            "cured": ("/play", "#console .answers", opens("shop", "#sheet"), _OFFER),
        },
    ),
    Scene(
        setup_for("shroom-doom", 3, dice_only=True),
        lambda view: view.turn > 3 and view.me.may_buy_card,
        {"dice-only": ("/play",), "dice-only-shop": ("/play", _SECTOR_6), "dice-only-screen": ("/screen",)},
    ),
    Scene(
        setup_for("base", 4),
        lambda view: view.phase == "over",
        {"over": ("/play",), "review": ("/play", "#review")},
    ),
)


def visit(page, live, scene):
    """Yields the name of each stop while the page shows it. The page must be the host's."""
    page.goto("about:blank")  # a live page would reload itself for the new game
    unlocked = SpaceBaseLibrary.model_validate({"campaign": {"story": 12}})
    live.table.documents.save(library_name(SpaceBase.id), unlocked)
    play_until(live.table, scene.setup, scene.wanted)
    live.keep_up()
    live.seat(page, 0)
    for name, (path, *taps) in scene.stops.items():
        if page.url == live.url + path:
            page.evaluate("sheet.close()")
            page.locator("#sheet-title").wait_for(state="detached")
        else:
            page.goto(live.url + path)
        for selector in taps:
            tap(page, selector)
        yield name


def tap(page, selector):
    """And wait for any sheet that it opens."""
    target = page.locator(selector).first
    old_title = page.query_selector("#sheet-title")
    opens_sheet = target.evaluate("target => target.closest('[data-sheet]')?.dataset.sheet")
    target.click()
    if opens_sheet and old_title:
        old_title.wait_for_element_state("hidden")
    if opens_sheet:
        page.locator("#sheet-title").wait_for()
    page.wait_for_load_state()
