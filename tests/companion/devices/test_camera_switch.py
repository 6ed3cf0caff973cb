from contextlib import closing

import pytest

from companion.devices.camera_switch import CameraSwitch
from hardware.cameras import CameraSource
from vision.worker import CameraState, CameraStatus


@pytest.mark.parametrize(("state", "openings"), [(CameraState.ENDED, 1), (CameraState.FAULT, 2)])
def test_a_restore_does_not_play_a_recording_again(table, folder, tmp_path, state, openings):
    opened = []
    with closing(CameraSwitch(table, folder.profile, None)) as camera:
        camera.worker.watch = lambda source, profile: opened.append(source)
        camera.use(CameraSource(str(tmp_path)))
        camera.worker.status = CameraStatus(state)
        camera.reopen()
    assert len(opened) == openings
