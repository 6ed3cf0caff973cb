import pytest

from tests.hardware.fakes.fixtures import bus, header, wled

__all__ = ["bus", "header", "wled"]


@pytest.fixture
def services(bus, header, services):
    """The fakes come first, so that they outlast the devices."""
    return services
