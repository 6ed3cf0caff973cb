"""The library's pages between games."""

from io import BytesIO

from companion.games.space_base.cards.card import MOST_CARDS, Card
from companion.games.space_base.model.setup import SpaceBaseLibrary
from companion.table.storage.documents import library_name

CARD = "/space-base/card"
HEADER = "name;sector;cost;station;deployed;level\r\n"
FIGURES = {"level": 1, "sector": 4, "cost": 3, "station": "2c", "deployed": "1v"}


def upload(phone, data, route="import", language="en", **fields):
    file = BytesIO(data if isinstance(data, bytes) else data.encode("cp1252")), "ours.csv"
    return phone.post(
        f"/space-base/{route}", data={"file": file, **fields}, headers={"Accept-Language": language}
    )


def test_any_player_adds_a_card_and_goes_on_to_the_next_but_only_the_host_corrects(host, join, library):
    guest, card = join(), {"id": "TP-07", "story": 1, **FIGURES}
    assert guest.post(CARD, json={"card": card, "new": True}).json["go"].endswith("id=TP-08")
    corrected = {"card": card | {"cost": 4}}
    assert guest.post(CARD, json=corrected | {"new": True}).status_code == 400
    assert guest.post(CARD, json=corrected).status_code == 403
    assert host.post(CARD, json=corrected).status_code == 200
    assert library().all_cards["TP-07"].cost == 4
    host.post(f"{CARD}/forget", json={"card": "TP-07"})
    assert library().cards == ()


def test_a_used_name_is_refused_beside_its_field(host, library):
    answer = host.post(CARD, json={"card": {"name": "Ryumin"}, "new": True})
    assert [problem["field"] for problem in answer.json["problems"]] == ["card.name"]
    assert library().cards == ()


def test_a_card_of_the_first_release_can_move_into_its_slot(table, host, library):
    old = Card(name="U.E.S. Nezu 5051-A", **FIGURES)
    table.documents.save(library_name("space-base"), SpaceBaseLibrary(cards=(old,)))
    assert "It is a discovery card" in host.get(CARD, query_string={"id": old.id}).text
    host.post(f"{CARD}/number", json={"card": old.id, "slot": "TP-05"})
    assert library().cards == (old.replace(id="TP-05", story=1),)


def test_a_locked_card_has_no_page(host):
    assert host.get(f"{CARD}?id=TP-63").status_code == 404


def test_tracks_are_saved_together_and_forgotten_singly(host, library):
    def save(tracks):
        return host.post("/space-base/tracks", json={"tracks": tracks}).status_code

    assert save({"2-3": {"spaces": [0, 1]}, "4-5": {"spaces": [0, 0, 2]}}) == 200
    assert (save({"4-5": {"spaces": [4]}}), save({"2-3": None})) == (400, 200)
    assert {band: track.spaces for band, track in library().tracks.items()} == {"4-5": (0, 0, 2)}


def test_both_exports_import_unchanged(host, library):
    upload(host, HEADER + "Añil;3;4;2c;1c;1\r\n")
    before = library()
    assert [card.name for card in before.cards] == ["Añil"]
    for name in ("cards.csv", "box.json"):
        exported = host.get(f"/space-base/{name}").data
        host.post(f"{CARD}/forget", json={"card": "Añil"})
        assert upload(host, exported).json["notice"] == "One change made."
        assert library() == before


def test_a_preview_changes_nothing_and_offers_to_keep_ours(host, library):
    upload(host, HEADER + "Tug;3;4;2c;1c;1\r\n")
    before, rows = library(), HEADER + "Tug;3;5;2c;1c;1\r\nWorlorn;3;4;2c;1c;1\r\nMayhew;3;20;once:4v;;\r\n"
    preview = upload(host, rows, "import/preview").text
    said = ("1 new card", "Worlorn", "1 card changes", "1 more is kept hidden", "Keep mine")
    assert ([words for words in said if words not in preview], "Mayhew" in preview) == ([], False)
    assert library() == before
    upload(host, rows, keep="own")
    assert (library().all_cards["Tug"].cost, len(library().cards)) == (4, 3)


def test_a_preview_shows_what_a_cards_face_does_not_and_lists_skipped_rows(host):
    header = HEADER.replace("level", "level;reminder")
    upload(host, header + "Tug;3;4;2c;1c;1;Draw one\r\n")
    preview = upload(
        host, header + "Level 2 ships;;;;;;\r\nTug;3;4;2c;1c;1;Draw two\r\n", "import/preview"
    ).text
    assert [words for words in ("Draw one", "Draw two", "Row 2: Level 2 ships") if words not in preview] == []


def test_a_nameless_card_sent_three_times_is_saved_once(host, library):
    for figures in (FIGURES, FIGURES, FIGURES, FIGURES | {"cost": 4}):
        assert host.post(CARD, json={"card": figures, "new": True}).status_code == 200
    assert [card.cost for card in library().cards] == [3, 4]


def test_each_bad_row_has_its_own_line_in_the_pages_language(host, library):
    rows = HEADER + "Good;3;4;2c;1c;1\r\nBad;14;4;2c;1c;1\r\nWorse;3;4;warp;1c;1\r\n"
    first, *causes = (problem["text"] for problem in upload(host, rows, language="es").json["problems"])
    assert first == "No se ha importado nada de ours.csv."
    assert [cause[:41] for cause in causes] == [
        "En la fila 3: La columna «sector» dice «1",
        "En la fila 4: La columna «station» dice «",
    ]
    assert "no es ningún efecto conocido" in causes[1]
    assert library().cards == ()


def test_a_doubt_is_translated(host):
    page = host.get(f"{CARD}?id=S-07x", headers={"Accept-Language": "es"}).text
    assert "No conocemos su nombre" in page


def test_a_tap_never_opens_the_library(table, guest, send, monkeypatch):
    full = SpaceBaseLibrary(cards=tuple(Card(id=f"n{number}") for number in range(MOST_CARDS)))
    table.documents.save(library_name("space-base"), full)
    find, opened = table.documents.find, []
    monkeypatch.setattr(table.documents, "find", lambda name, shape: opened.append(name) or find(name, shape))
    assert send(guest, type="adjust", seat=1, counter="vp", by=1).status_code == 200
    guest.get("/play")
    assert opened
    assert library_name("space-base") not in opened
