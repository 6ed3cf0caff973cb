import pytest

from companion.games.space_base import SpaceBase
from companion.games.space_base.model.setup import SpaceBaseLibrary, SpaceBaseSetup
from companion.table.storage.documents import library_name
from tests.browser.space_base.players import Player
from tests.browser.tables import HOST


@pytest.fixture
def pair(live, device):
    """Two phones at the first roll of Shroom Doom, with no overrun in sight.

    Amber starts, with Fullerton in sector 6 and 2 credits. Coral has Ryumin in sector 1 and 3 credits.
    """
    library = {"campaign": {"story": 12}, "tracks": {"2-3": {"spaces": [0]}}}
    live.table.documents.save(library_name(SpaceBase.id), SpaceBaseLibrary.model_validate(library))
    live.table.start(SpaceBase, SpaceBaseSetup(names=("Amber", "Coral"), mode="shroom-doom"), HOST)
    for seat, ship in enumerate(("L1-06b", "L1-01a")):
        live.play({"type": "draft", "seat": seat, "picks": [{"card": ship}]})
        live.play({"type": "forecast", "seat": seat, "turn": 0, "numbers": [1]})
    players = []
    for name, link in (("Amber", live.host_url), ("Coral", live.join_url)):
        page = device(link)
        page.get_by_role("button", name=f"Sit as {name}").click()
        page.locator("#console").wait_for()
        Player(page, name, players)
    return players
