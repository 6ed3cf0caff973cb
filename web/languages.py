"""English or Spanish, chosen on each phone. Every `es.po` under this package is one catalogue."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache, wraps
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import ParamSpec, cast

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from flask import g, request
from markupsafe import Markup

from companion.games.messages import Message

Arguments = ParamSpec("Arguments")

LANGUAGES = {"en": "English", "es": "Español"}
COOKIE = "language"

_spoken: ContextVar[str | None] = ContextVar("language", default=None)


@contextmanager
def speaking() -> Iterator[str]:
    """Look the language up once. A page asks for it hundreds of times, and Flask's `g` is slow."""
    token = _spoken.set(code := language())
    try:
        yield code
    finally:
        _spoken.reset(token)


def language() -> str:
    if known := _spoken.get() or g.get("language"):
        return str(known)
    chosen = request.cookies.get(COOKIE)
    g.language = chosen if chosen in LANGUAGES else request.accept_languages.best_match(LANGUAGES, "en")
    return str(g.language)


def cached_by_language(draw: Callable[Arguments, Markup]) -> Callable[Arguments, Markup]:
    """For markup that depends on nothing but its arguments and the language."""

    @lru_cache(maxsize=512)
    def remembered(_language: str, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Markup:
        return draw(*args, **kwargs)

    @wraps(draw)
    def cached(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Markup:
        return remembered(language(), *cast(tuple[Hashable, ...], args), **cast(dict[str, Hashable], kwargs))

    return cached


def gettext(text: str) -> str:
    return _translations(language()).gettext(text)


def ngettext(one: str, many: str, num: int) -> str:
    return _translations(language()).ngettext(one, many, num)


def pgettext(context: str, text: str) -> str:
    return _translations(language()).pgettext(context, text)


def translate(message: Message | str) -> str:
    """A message in the phone's language, as plain text. A string is somebody's own words, and stays."""
    if isinstance(message, str):
        return message
    return message.render(_translations(language()))


def catalogue(code: str) -> Catalog:
    merged = Catalog(locale=code, fuzzy=False)
    # Babel gives Spanish a third plural form, for millions, which nothing here counts.
    merged.mime_headers = [("Plural-Forms", "nplurals=2; plural=(n != 1);")]
    for path in sorted(Path(__file__).parent.rglob(f"{code}.po")):
        with path.open("rb") as file:
            for message in read_po(file, locale=code):
                if message.pluralizable and message.string:
                    message.string = message.string[:2]
                if message.id:
                    merged[message.id] = message
    return merged


@cache
def _translations(code: str) -> NullTranslations:
    if code == "en":
        return NullTranslations()
    compiled = BytesIO()  # compiled on first use, so that there is no build step to forget
    write_mo(compiled, catalogue(code))
    compiled.seek(0)
    return GNUTranslations(compiled)
