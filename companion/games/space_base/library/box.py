"""A box file: the cards and tracks that one table has entered, for another table to import."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, Literal, NamedTuple, TypeVar

from pydantic import ValidationError
from pydantic_core import from_json

from companion.games.messages import Message, say
from companion.games.model import Model
from companion.games.space_base.cards.card import Card
from companion.games.space_base.cards.catalogue import built_in_cards
from companion.games.space_base.cards.decoding import decode
from companion.games.space_base.cards.names import CardFinder
from companion.games.space_base.cards.spreadsheet import FileError, Skipped, read_sheet, require_few
from companion.games.space_base.model.saga import Rule, earliest_story
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.games.space_base.model.track import Band, Track
from companion.games.validation import InputError

LARGEST_FILE = 2 * 2**20

ItemT = TypeVar("ItemT", Card, Track)
_NOT_A_BOX = say("This is not a box file, or it has been cut short.")


class BoxFile(Model):
    """A public format: later releases must go on reading it."""

    box: Literal["space-base"] = "space-base"
    version: Literal[1] = 1
    cards: tuple[Card, ...] = ()
    tracks: Mapping[Band, Track] = {}


class Update(NamedTuple, Generic[ItemT]):
    before: ItemT | None
    """`None` where the library has no figures yet."""
    after: ItemT
    locked: bool
    replaces_own: bool
    """Whether it would take the place of something that this table entered."""


@dataclass(frozen=True)
class Import:
    """What a file would change in a library."""

    offered: tuple[Card, ...]
    """All its cards, changed or not."""
    cards: tuple[Update[Card], ...]
    tracks: Mapping[Band, Update[Track]]
    from_box: bool
    """Whether it holds another table's figures, as against a spreadsheet of this one's."""
    skipped: tuple[Skipped, ...]

    @property
    def updates(self) -> list[Update[Card] | Update[Track]]:
        return [*self.cards, *self.tracks.values()]

    def applied_to(self, library: SpaceBaseLibrary, *, keep_own: bool = False) -> SpaceBaseLibrary:
        cards = (update.after for update in self.cards if not (keep_own and update.replaces_own))
        tracks = {
            band: update.after
            for band, update in self.tracks.items()
            if not (keep_own and update.replaces_own)
        }
        return library.with_cards(cards).with_tracks(tracks)


def write_box(library: SpaceBaseLibrary) -> bytes:
    return BoxFile(cards=library.cards, tracks=library.tracks).model_dump_json(indent=1).encode()


def read_import(data: bytes, library: SpaceBaseLibrary) -> Import:
    """From a box file or a spreadsheet, or `FileError`."""
    if len(data) > LARGEST_FILE:
        raise FileError(say("The file is larger than %(limit)s MB.", limit=LARGEST_FILE // 2**20))
    known, own = library.all_cards, {card.id for card in library.cards}
    text = decode(data)
    tracks: Mapping[Band, Track] = {}
    skipped: list[Skipped] = []
    if from_box := text.lstrip().startswith("{"):
        box, finder = _read_box(text), CardFinder(known.values())
        cards, tracks = [_adopted(card, finder) for card in box.cards], box.tracks
    else:
        cards, skipped = read_sheet(text, known.values(), built_in_cards())
    cards = [_locked_by_icons(card, known.get(card.id)) for card in cards]

    def update(card: Card) -> Update[Card]:
        old = known.get(card.id)
        before = old if old and (not old.missing or old.id in own) else None
        locked = not (library.campaign.reveals(card) and library.campaign.reveals(before or card))
        return Update(before, card, locked, replaces_own=bool(before and before.id in own))

    changed = tuple(update(card) for card in cards if card != known.get(card.id))
    tracks_locked = Rule.NEUROMYCELIA not in library.campaign.unlocked
    return Import(
        tuple(cards),
        changed,
        {
            band: Update(library.tracks.get(band), track, tracks_locked, band in library.tracks)
            for band, track in tracks.items()
            if track != library.tracks.get(band)
        },
        from_box,
        tuple(skipped),
    )


def _read_box(text: str) -> BoxFile:
    try:
        fields = from_json(text)
    except ValueError as error:
        raise FileError(_NOT_A_BOX) from error
    if fields.get("box") != "space-base" or not isinstance(fields.get("cards", []), list):
        raise FileError(_NOT_A_BOX)
    if isinstance(version := fields.get("version"), int) and version > 1:
        raise FileError(say("This box file comes from a later release. Update this table first."))
    require_few(fields.get("cards", []))
    try:
        box = BoxFile.model_validate(fields)
    except ValidationError as error:
        raise FileError(_damage(error)) from error
    if any(card.unknown for card in box.cards):
        raise FileError(_NOT_A_BOX)
    return box


def _damage(error: ValidationError) -> Message:
    """Only where, as the cause could name an icon that is still locked."""
    match error.errors()[0]["loc"]:
        case "cards", int(index), *_:
            return say("Card %(place)s in this box file is damaged. Export it again.", place=index + 1)
    return say("This box file is damaged. Export it again.")


def _adopted(card: Card, finder: CardFinder) -> Card:
    """Under this library's id for it, and locked for as long as this table's story has it locked."""
    known = finder.with_id(card.id)
    if card.id not in built_in_cards():
        try:
            known = finder.named(card.name) if card.name else known
        except InputError as error:
            if not known:
                raise FileError(error.message) from error
    if known:
        return card.completed_from(known).replace(
            id=known.id,
            name=card.name if known.id == card.id and card.name else known.name,
            story=known.story,
        )
    card = card.replace(id=finder.unused_id(card)) if finder.with_id(card.id) else card
    finder.add(card)
    return card


def _locked_by_icons(card: Card, known: Card | None) -> Card:
    """A card with no printed number has no story card of its own, so the icons that it brings decide."""
    if card.id in built_in_cards() or (known and earliest_story(card) <= earliest_story(known)):
        return card
    return card.replace(story=max(card.story, earliest_story(card)))
