from unittest.mock import Mock

from companion.devices.buttons import table_actions
from companion.devices.strip import TableScene
from tests.companion.games.space_base.playing import AtTable


def test_one_button_pauses_and_resumes_and_the_strip_follows(table):
    AtTable(table)
    actions, scene, shown = table_actions(table, Mock(), Mock()), TableScene(table, Mock()), []
    for button in ("pause", "pause", "pause", "read_again"):
        actions[button]()
        shown.append(scene().paused)
    assert shown == [True, False, True, False]
