"""What a game teaches the library."""

from companion.games.commands import Command
from companion.games.space_base.cards.catalogue import practice_cards
from companion.games.space_base.commands import AdjustTable, Define, Prefer
from companion.games.space_base.play.defining import card_defined
from companion.games.space_base.setup import SpaceBaseLibrary, SpaceBaseSetup
from companion.games.space_base.track import band_of


def learn(setup: SpaceBaseSetup, library: SpaceBaseLibrary, command: Command) -> SpaceBaseLibrary | None:
    learnt = library
    match command:
        case Define():
            card = card_defined(command)
            if not card.unknown and all(card.id != invented.id for invented in practice_cards()):
                learnt = library.with_cards([card])
        case Prefer():
            learnt = library.replace(
                preferences={**library.preferences, setup.names[command.seat]: command.preference}
            )
        case AdjustTable():
            if command.track and not command.track.practice:
                learnt = learnt.replace(tracks={**library.tracks, band_of(len(setup.names)): command.track})
            if command.story is not None and setup.story is None:
                learnt = learnt.replace(campaign=library.campaign.replace(story=command.story))
    return None if learnt == library else learnt
