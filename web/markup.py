"""What templates use to make buttons act, and to draw icons and codes."""

import html
from collections.abc import Callable
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, lru_cache
from typing import Any

import segno
from babel.numbers import format_decimal
from flask import Flask, url_for
from jinja2 import StrictUndefined
from markupsafe import Markup, escape
from pydantic import BaseModel
from pydantic_core import to_json

from companion.games.messages import Message
from companion.table.seating import Badge
from vision.worker import CameraStatus
from web import languages
from web.access import visitor
from web.languages import cached_by_language
from web.presence import presence
from web.roster import away_seats, roster

_PIPS = tuple("123456")


@dataclass(frozen=True)
class DieLook:
    """How a face is drawn: as its icon and text, or as pips when it has neither and is a number."""

    label: Message
    icon: str | None = None
    text: str = ""
    style: str = ""
    """A class for the game's own styles."""


def command(ready: BaseModel | None = None, /, **fields: Any) -> Markup:
    """Attributes for a button or form that submits a command. A form adds its own fields."""
    whole = {**ready.model_dump(mode="json"), **fields} if ready and fields else ready or fields
    return Markup(f"data-command={_quoted(whole)}")


def post(url: str, /, **fields: Any) -> Markup:
    """Attributes for a button or form that posts JSON to any route."""
    return Markup(f'data-post="{escape(url)}" data-body={_quoted(fields)}')


@lru_cache(maxsize=2048, typed=True)
def sheet(name: str, /, **arguments: int | str | None) -> Markup:
    """Attributes for a button that opens a sheet. It inherits its seat from the nearest `data-seat`."""
    given = {key: value for key, value in arguments.items() if value is not None}
    return Markup(f'data-sheet="{escape(name)}" data-arguments={_quoted(given)}')


def _quoted(value: object) -> str:
    """JSON as an attribute's value. In double quotes it would be twice as long."""
    return "'" + html.escape(to_json(value).decode(), quote=False).replace("'", "&#39;") + "'"


@cache
def icon(name: str) -> Markup:
    """A decorative icon from the shell's `icons.svg`, or a blueprint's when named `blueprint:icon`."""
    blueprint, _, symbol = name.rpartition(":")
    sprite = url_for(f"{blueprint}.static" if blueprint else "static", filename="icons.svg")
    return Markup('<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>').format(sprite, symbol)


@cache
def badge(worn: Badge) -> Markup:
    """A player's shape in their colour. `player--COLOUR` gives any element that colour as `--player`."""
    return Markup('<i class="mark mark--{} player--{}"></i>').format(worn.shape, worn.colour)


@cached_by_language
def die_face(look_of: Callable[[str, str], DieLook], kind: str, face: str) -> Markup:
    look = look_of(kind, face)
    drawn = escape(look.text or "?" * (face == "?")) + (icon(look.icon) if look.icon else "")
    style = f"pips-{face}" if face in _PIPS and not drawn else look.style
    frame = Markup('<span class="die die--{} {}" role="img" aria-label="{}">{}</span>')
    return frame.format(kind, style, languages.translate(look.label), drawn)


@lru_cache(maxsize=8)
def qr_code(text: str) -> str:
    """An image's address."""
    return segno.make(text, micro=False).svg_data_uri(border=2, light="#fff", omitsize=True)


def camera_problem(status: CameraStatus) -> Message | str:
    if status.problem_template:
        return Message(text=status.problem_template, values=status.problem_values)
    return status.problem


def _sentence(text: str, /, **values: object) -> Markup:
    """As Jinja's own `_`, which makes three calls through the context to get here."""
    return Markup(languages.gettext(text)) % values


def _translated(value: object) -> object:
    # Every value of every page passes here, and pydantic's `isinstance` is slow.
    return languages.translate(value) if type(value) is Message else value


def _rounded(number: float, digits: int = 0) -> float:
    """Halves go away from zero, as people round them. Python's go to the even neighbour."""
    return float(Decimal(str(number)).quantize(Decimal(10) ** -digits, ROUND_HALF_UP))


def equip_templates(app: Flask) -> None:
    app.jinja_options = {"undefined": StrictUndefined}
    environment: Any = app.jinja_env  # the i18n extension adds methods that its type does not show
    environment.add_extension("jinja2.ext.i18n")
    environment.install_gettext_callables(
        languages.gettext, languages.ngettext, newstyle=True, pgettext=languages.pgettext
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.trim_blocks = environment.lstrip_blocks = True
    environment.finalize = _translated
    environment.filters["first"] = lambda items: next(iter(items), None)  # Jinja's would be undefined
    environment.filters["round"] = _rounded
    environment.filters["decimal"] = lambda number: format_decimal(number, "0.0", languages.language())
    environment.filters["t"] = languages.translate
    environment.globals.update(
        _=_sentence,
        LANGUAGES=languages.LANGUAGES,
        away_seats=away_seats,
        badge=badge,
        camera_problem=camera_problem,
        command=command,
        die_face=die_face,
        icon=icon,
        language=languages.language,
        post=post,
        presence=presence,
        qr_code=qr_code,
        roster=roster,
        sheet=sheet,
        visitor=visitor,
    )
