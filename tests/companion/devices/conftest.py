import pytest

from tests.hardware.fakes.fixtures import sensor, webcam, wled
from tests.hardware.fakes.pretend_pi import PretendPi

__all__ = ["sensor", "webcam", "wled"]


@pytest.fixture
def pi(tmp_path):
    return PretendPi(tmp_path / "pi")
