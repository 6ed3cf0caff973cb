from io import BytesIO

import pytest

from companion.games.space_base import SpaceBase
from companion.games.space_base.setup import SpaceBaseSetup
from tests.web.games.space_base.situations import NAMES, replay
from tests.web.games.space_base.test_drawing import crawl

SPOILERS = {
    2: ("Asogi", "Modify Die", "modify a die"),
    3: ("Abasheli", "Alien colonies"),
    7: ("Shroom", "euromycelia", "orecast", "Green dice", "Sector 13", "Overrun"),
    11: ("Zener", "Terra Proxima module", "Upgrade"),
}
PAGES = (
    "/new",
    "/new/space-base",
    "/settings",
    *(f"/space-base/{page}" for page in ("campaign", "tracks", "cards", "card", "cards.csv")),
)
HEADER = "name;sector;cost;station;deployed;level\r\n"


def upload(host, text):
    return host.post("/space-base/cards.csv", data={"cards": (BytesIO(text.encode("cp1252")), "ours.csv")})


@pytest.mark.parametrize("story", [1, 2, 6, 10, 12])
def test_nothing_beyond_the_story_card_reaches_a_phone(table, host, story):
    host.post("/space-base/campaign", json={"story": story})
    replay(table, SpaceBaseSetup(names=NAMES[:2], mode="shroom-doom" if story >= 7 else "saga"))
    sent = "".join(host.get(path).text for path in (*PAGES, "/screen"))
    sent += "".join(text for _, text in crawl(host, 0, "en", set()))
    for gate, spoilers in SPOILERS.items():
        assert [word for word in spoilers if word in sent] == (list(spoilers) if gate <= story else [])
    assert host.get("/space-base/card?id=TP-63").status_code == (200 if story >= 11 else 404)


def test_a_switch_changes_one_rule_and_keeps_the_story(table, host):
    host.post("/space-base/campaign", json={"story": 7})
    host.post("/space-base/campaign", json={"switches": {"patrol": False}})
    campaign = table.library(SpaceBase).campaign
    assert (campaign.story, campaign.is_on("patrol"), campaign.is_on("hand")) == (7, False, True)


def test_tracks_are_kept_and_forgotten_by_number_of_players(table, host):
    for band, spaces in (("2-3", [0, 1]), ("4-5", [0, 0, 2])):
        host.post("/space-base/tracks", json={"band": band, "track": {"spaces": spaces}})
    assert host.post("/space-base/tracks", json={"band": "4-5", "track": {"spaces": [4]}}).status_code == 400
    host.post("/space-base/tracks", json={"band": "2-3"})
    assert {band: track.spaces for band, track in table.library(SpaceBase).tracks.items()} == {
        "4-5": (0, 0, 2)
    }


def test_a_correction_can_be_forgotten(table, host):
    card = table.library(SpaceBase).all_cards["L1-01a"]
    host.post("/space-base/card", json={"card": card.replace(cost=9).model_dump(mode="json")})
    assert table.library(SpaceBase).all_cards[card.id].cost == 9
    host.post("/space-base/card/forget", json={"card": card.id})
    assert table.library(SpaceBase).all_cards[card.id] == card


def test_an_export_imports_unchanged(table, host):
    assert upload(host, HEADER + "Añil;3;4;2c;1c;1\r\n").json["notice"] == "1 card imported."
    library, exported = table.library(SpaceBase), host.get("/space-base/cards.csv").data
    assert [card.name for card in library.cards] == ["Añil"]
    host.post("/space-base/card/forget", json={"card": library.cards[0].id})
    host.post("/space-base/cards.csv", data={"cards": (BytesIO(exported), "export.csv")})
    assert table.library(SpaceBase) == library


def test_a_bad_row_is_named_and_nothing_is_imported(table, host):
    error = upload(host, HEADER + "Good;3;4;2c;1c;1\r\nBad;14;4;2c;1c;1\r\n").json["error"]
    assert "ours.csv: In row 3: The column “sector”" in error
    assert table.library(SpaceBase).cards == ()


def test_only_the_host_edits_the_library(join):
    assert join().post("/space-base/campaign", json={"story": 12}).status_code == 403
