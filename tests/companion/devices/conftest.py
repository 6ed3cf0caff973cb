import pytest

from tests.hardware.fakes.fixtures import wled
from tests.hardware.fakes.pretend_pi import PretendPi

__all__ = ["wled"]


@pytest.fixture
def pi(tmp_path):
    return PretendPi(tmp_path / "pi")
