import sys
from contextlib import closing
from types import SimpleNamespace

import pytest

from hardware import buttons
from hardware.buttons import Buttons
from hardware.errors import DeviceError
from tests.serving import eventually


def test_taps_run_in_order_even_after_one_fails(header):
    done = []
    taps = {17: lambda: done.append("end"), 27: lambda: 1 / 0, 22: lambda: done.append("read")}
    with closing(Buttons(taps, {})):
        for pin in (17, 27, 22, 17):
            header.tap(pin)
    assert done == ["end", "read", "end"]


def test_a_hold_is_not_also_a_tap(header):
    done = []
    with closing(Buttons({17: lambda: done.append("tap")}, {17: lambda: done.append("hold")}, 0.5)):
        header.pin(17).drive_low()
        eventually(lambda: done)
        header.pin(17).drive_high()
        header.tap(17)
    assert done == ["hold", "tap"]


def test_a_tap_never_runs_a_hold(header):
    done = []
    with closing(Buttons({}, {3: lambda: done.append("off")})):
        header.tap(3)
    assert done == []


def test_a_bad_pin_is_named_and_the_others_are_released(header):
    with pytest.raises(DeviceError, match="GPIO 99"):
        Buttons({17: print, 99: print}, {})
    Buttons({17: print}, {}).close()


@pytest.fixture
def chips(monkeypatch, tmp_path):
    """lgpio over chips with these labels. One whose label is `None` may not be opened."""
    labels = {}

    def gpiochip_open(number):
        if labels[number] is None:
            raise LookupError("can not open gpiochip")
        return number

    def plug_in(found):
        labels.update(found)
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()

    lgpio = SimpleNamespace(
        error=LookupError,
        gpiochip_open=gpiochip_open,
        gpiochip_close=lambda handle: 0,
        gpio_get_chip_info=lambda handle: [0, 54, f"gpiochip{handle}", labels[handle]],
    )
    monkeypatch.setitem(sys.modules, "lgpio", lgpio)
    monkeypatch.setitem(sys.modules, "gpiozero.pins.lgpio", SimpleNamespace(LGPIOFactory=lambda chip: chip))
    monkeypatch.setattr(buttons, "_DEVICES", tmp_path)
    return plug_in


def test_the_header_is_found_by_its_label_wherever_the_kernel_puts_it(chips):
    chips({11: "gpio-brcmstb@107d508500", 12: None, 15: "pinctrl-rp1"})
    assert buttons.open_pins() == 15


def test_pins_that_may_not_be_opened_name_the_group(chips):
    chips({0: None})
    with pytest.raises(DeviceError, match="gpio group"):
        buttons.open_pins()
