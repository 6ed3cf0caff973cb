"""The card library between games. Any player may add to it, and the host may also correct it."""

from flask import Response, abort, request, url_for

from companion.games.messages import say
from companion.games.model import Model
from companion.games.space_base.cards.card import UNKNOWN_PREFIX, Card, CardId
from companion.games.space_base.cards.entry import CardEntry
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.table.errors import ForbiddenError
from web.access import for_players, visitor
from web.bodies import body, done
from web.games.space_base.library.store import change_library, library_page, load_library
from web.games.space_base.site import blueprint


class _CardChoice(Model):
    card: CardId


class _Numbering(_CardChoice):
    slot: CardId


@blueprint.get("/cards")
@for_players
def cards() -> str:
    library = load_library()
    revealed, own = library.revealed_cards, {card.id for card in library.cards}
    return library_page(
        "cards",
        slots=[card for card in revealed if card.number],
        revealed=sorted(revealed, key=lambda card: (card.id not in own, card.kind == "start")),
        own=own,
    )


@blueprint.get("/card")
@for_players
def card() -> str:
    library, wanted = load_library(), request.args.get("id")
    shown = _revealed(library, wanted) if wanted else Card(id=UNKNOWN_PREFIX)
    return library_page("card", card=shown, slots=_blank_slots(library))


@blueprint.post("/card")
@for_players
def save_card() -> Response:
    """After a discovery card, on to the next that is blank."""
    entry = body(CardEntry)
    if not (entry.new or visitor().is_host):
        raise ForbiddenError(say("Between games, only the host can correct a card."))

    def edit(library: SpaceBaseLibrary) -> SpaceBaseLibrary:
        if entry.twins(library.all_cards.values()):
            return library
        return library.with_cards([entry.among(library.all_cards, library.campaign.story)])

    library = change_library(edit)
    number, since = entry.card.number if entry.new else None, request.args.get("since", type=int)
    following = next((slot for slot in _blank_slots(library) if number and slot.id > entry.card.id), None)
    address = url_for(".card", id=following.id, since=since) if following else url_for(".cards", since=since)
    return done(go=address, notice=say("Saved."))


@blueprint.post("/card/number")
def number_card() -> Response:
    """Move a card that was entered under a name of its own into its discovery slot."""
    change = body(_Numbering)

    def edit(library: SpaceBaseLibrary) -> SpaceBaseLibrary:
        moved, rest = _revealed(library, change.card), library.without_card(change.card)
        if moved.id in rest.all_cards or not _revealed(rest, change.slot).number:
            abort(404)
        entry = CardEntry(card=moved.replace(id=change.slot), new=True)
        return rest.with_cards([entry.among(rest.all_cards, rest.campaign.story)])

    change_library(edit)
    return done(go=url_for(".cards"), notice=say("Saved."))


@blueprint.post("/card/forget")
def forget_card() -> Response:
    removal = body(_CardChoice)
    change_library(lambda library: library.without_card(removal.card))
    return done(go=url_for(".cards"), notice=say("Saved."))


def _revealed(library: SpaceBaseLibrary, card_id: str) -> Card:
    found = library.all_cards.get(card_id)
    if found is None or not library.campaign.reveals(found):
        abort(404)
    return found


def _blank_slots(library: SpaceBaseLibrary) -> list[Card]:
    return [card for card in library.revealed_cards if card.number and card.missing]
