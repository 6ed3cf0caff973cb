from contextlib import closing

import pytest

from companion.cli.table_camera import TableCamera
from hardware.cameras import CameraSource
from vision.eye import EyeState, EyeStatus


@pytest.mark.parametrize(("state", "openings"), [(EyeState.ENDED, 1), (EyeState.FAULT, 2)])
def test_a_restore_does_not_play_a_recording_again(table, folder, tmp_path, state, openings):
    opened = []
    with closing(TableCamera(table, folder)) as camera:
        camera.eye.watch = lambda source, profile: opened.append(source)
        camera.use(CameraSource(str(tmp_path)))
        camera.eye.status = EyeStatus(state)
        camera.reopen()
    assert len(opened) == openings
