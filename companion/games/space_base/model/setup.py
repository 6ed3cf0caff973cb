"""What the host chooses, what the owner has taught us, and what a game keeps of both."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from companion.games.library import Known, Library
from companion.games.messages import RefusalError, say
from companion.games.model import Name, Versioned
from companion.games.space_base.cards.card import Card, Cards, Story, require_room
from companion.games.space_base.cards.catalogue import built_in_cards, practice_cards
from companion.games.space_base.cards.goods import Preference
from companion.games.space_base.model.players import Strength
from companion.games.space_base.model.saga import Campaign, Mode
from companion.games.space_base.model.track import Band, Track, band_of, practice_track

PLAYERS = range(2, 8)
GOAL = 40
"""The VP that bring on the last round."""


class SpaceBaseSetup(Versioned):
    names: tuple[Name, ...] = Field(min_length=PLAYERS[0], max_length=PLAYERS[-1])
    """Clockwise round the table, from anyone."""
    mode: Mode = Mode.BASE
    light_speed: bool = False
    dice_only: bool = False
    """Whether the group plays without recording cards."""
    ties: Literal["play-on", "one-round"] = "play-on"
    """More rounds until somebody leads, or one more round and then a shared win."""
    story: Story | None = None
    """For this game alone, in place of the campaign's story card."""
    practice: bool = False
    """Whether to play with our own track and invented cards, as the demo does."""

    shipyard: bool = False
    """Whether the group enters the cards on show."""
    computers: Mapping[Name, Strength] = {}
    """By name. Any that `names` leaves out sit last."""
    computers_throw: bool = True
    in_progress: bool = False
    """Whether the game was begun without us, so that set-up enters it as it stands."""

    @model_validator(mode="before")
    @classmethod
    def _seat_computers(cls, fields: Any) -> Any:
        match fields:
            case {"names": [*names], "computers": {**computers}}:
                return {**fields, "names": [*names, *(name for name in computers if name not in names)]}
        return fields

    @property
    def host_only(self) -> bool:
        """Another story card could show what the campaign still hides."""
        return self.story is not None


class SpaceBaseLibrary(Library):
    version: Literal[1] = 1
    cards: tuple[Card, ...] = ()
    """The owner's additions and corrections."""
    tracks: Mapping[Band, Track] = {}
    campaign: Campaign = Campaign()
    preferences: Mapping[str, Preference] = {}
    """By player's name."""

    @property
    def all_cards(self) -> Cards:
        return {**built_in_cards(), **{card.id: card for card in self.cards}}

    @property
    def revealed_cards(self) -> list[Card]:
        """What may be shown without spoiling the story."""
        return [card for card in self.all_cards.values() if self.campaign.reveals(card)]

    def with_cards(self, cards: Iterable[Card]) -> Self:
        """Add or correct cards, matching ids in any letter case. Only what differs from ours is kept."""
        built_in = built_in_cards()
        spelling = {known.casefold(): known for known in self.all_cards}
        merged = {card.id: card for card in self.cards}
        for card in cards:
            known = spelling.setdefault(card.id.casefold(), card.id)
            merged[known] = card.replace(id=known)
        kept = tuple(card for card in merged.values() if card != built_in.get(card.id))
        if len(kept) > len(self.cards):
            require_room(len(kept))
        return self.replace(cards=kept)

    def with_tracks(self, tracks: Mapping[Band, Track | None]) -> Self:
        """Enter tracks, or with `None` forget them."""
        return self.replace(
            tracks={band: track for band, track in {**self.tracks, **tracks}.items() if track}
        )

    def without_card(self, card_id: str) -> Self:
        """Forget an added card, or go back to our figures for a corrected one."""
        return self.replace(cards=tuple(card for card in self.cards if card.id != card_id))

    def known(self) -> dict[str, Known]:
        cards = (card for card in self.all_cards.values() if not card.missing)
        return {
            **{f"card:{card.id}": Known(card.short_name, card) for card in cards},
            **{
                f"track:{band}": Known(say("The track for %(band)s players", band=band), track)
                for band, track in self.tracks.items()
            },
            "story": Known(say("Story card %(story)s", story=self.campaign.story), self.campaign.story),
        }

    def taking(self, keys: Collection[str], other: Self) -> Self:
        cards = (card for card in other.all_cards.values() if f"card:{card.id}" in keys)
        tracks = {band: track for band, track in other.tracks.items() if f"track:{band}" in keys}
        taken = self.with_cards(cards).with_tracks(tracks)
        return taken.replace(campaign=other.campaign) if "story" in keys else taken

    def merged(self, earlier: Self) -> Self:
        """Where both have a card, the more complete one stands, and otherwise this library's."""
        cards = {card.id.casefold(): card for card in self.cards}
        for card in earlier.cards:
            if len(card.missing) < len(cards.setdefault(card.id.casefold(), card).missing):
                cards[card.id.casefold()] = card
        furthest = max(self.campaign, earlier.campaign, key=lambda campaign: (campaign.story, campaign.dealt))
        return self.replace(
            cards=tuple(cards.values()),
            tracks={**earlier.tracks, **self.tracks},
            campaign=furthest.replace(switches={**earlier.campaign.switches, **self.campaign.switches}),
            preferences={**earlier.preferences, **self.preferences},
        )


class SpaceBaseConfig(Versioned):
    setup: SpaceBaseSetup
    cards: tuple[Card, ...]
    campaign: Campaign
    track: Track
    preferences: tuple[Preference, ...]


def build_config(setup: SpaceBaseSetup, library: SpaceBaseLibrary) -> SpaceBaseConfig:
    campaign = library.campaign
    if setup.story is not None:
        campaign = campaign.replace(story=setup.story, dealt=setup.story)
    campaign.require_unlocked(setup.mode)
    if len({name.casefold() for name in setup.names}) < len(setup.names):
        raise RefusalError(say("Give each player a different name."))
    if setup.dice_only and (setup.computers or setup.shipyard):
        raise RefusalError(say("The computer and the shipyard need the cards to be recorded."))
    if len(setup.computers) == len(setup.names):
        raise RefusalError(say("At least one player must be a person."))
    players = len(setup.names)
    invented = practice_cards() if setup.practice and setup.mode is not Mode.BASE else ()
    entered = None if setup.practice else library.tracks.get(band_of(players))
    return SpaceBaseConfig(
        setup=setup,
        cards=(*invented, *library.all_cards.values()),
        campaign=campaign,
        track=entered or practice_track(players),
        preferences=tuple(library.preferences.get(name, "balanced") for name in setup.names),
    )
