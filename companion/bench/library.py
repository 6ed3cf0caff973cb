"""What a tap costs as the card library grows."""

from dataclasses import dataclass
from random import Random
from statistics import median
from time import thread_time

from companion.app import running_table
from companion.games.bots import play_out
from companion.games.space_base import SpaceBase
from companion.games.space_base.cards.card import MOST_CARDS
from companion.games.space_base.cards.catalogue import base_cards
from companion.games.space_base.model.setup import SpaceBaseLibrary, SpaceBaseSetup
from companion.table.commands import Actor
from companion.table.storage.documents import library_name
from companion.table.storage.folder import DataFolder
from hardware.cameras import CameraSource
from web.app import create_app

SIZES = (0, MOST_CARDS)
_SETUP = SpaceBaseSetup(names=("Amber", "Coral", "Teal", "Violet"))


@dataclass(frozen=True)
class TapTimes:
    """Seconds of processor time to take a command and draw a phone."""

    median: float
    slowest: float


def measure(folder: DataFolder, cards: int) -> TapTimes:
    """The same bots' game whatever the size, as they buy only the base game's cards."""
    ships = [card for card in base_cards().values() if card.kind == "ship"]
    own = tuple(ships[n % len(ships)].replace(id=f"own-{n}", name=f"Ship {n}") for n in range(cards))
    game = list(play_out(SpaceBase(SpaceBase.build_config(_SETUP, SpaceBaseLibrary())), Random(0)))
    with running_table(folder, "127.0.0.1", 0, CameraSource.parse("none")) as running:
        table, phone = running.services.table, create_app(running.services).test_client()
        table.documents.save(library_name(SpaceBase.id), SpaceBaseLibrary(cards=own))
        table.start(SpaceBase, _SETUP, Actor("Bot"))
        phone.get(f"/join/{running.services.codes.host}")
        phone.post("/seats", json={"seat": 0, "take": True})
        phone.get("/play")
        times = []
        for command, _ in game:
            began = thread_time()
            table.submit(command, Actor("Bot"))
            phone.get("/play")
            times.append(thread_time() - began)
    return TapTimes(median(times), max(times))
