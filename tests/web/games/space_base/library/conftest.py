import pytest

from companion.games.space_base import SpaceBase

NAMES = ("Amber", "Coral", "Teal", "Violet")


@pytest.fixture
def library(table):
    return lambda: table.library(SpaceBase)


@pytest.fixture
def guest(host, join):
    """Coral's phone, in a saga game that the host plays as Amber."""
    assert host.post("/new/space-base", json={"names": NAMES, "mode": "saga"}).status_code == 200
    guest = join()
    for seat, phone in enumerate((host, guest)):
        assert phone.post("/seats", json={"seat": seat, "take": True}).status_code == 200
    return guest


@pytest.fixture
def send(table):
    def send(phone, **command):
        uid = str(table.snapshot.version) + command["type"]
        return phone.post("/commands", json={"uid": uid, "game": table.snapshot.game.id, "command": command})

    return send
