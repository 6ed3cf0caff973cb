"""Push buttons between a GPIO pin and ground."""

import logging
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

from hardware.errors import DeviceError

log = logging.getLogger(__name__)

Action = Callable[[], None]

HOLD_SECONDS = 3.0
_STEADY_SECONDS = 0.02  # lgpio waits this long for a steady level, so more would swallow quick taps
_DEVICES = Path("/dev")
_HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")


def open_pins() -> Any:
    """gpiozero's factory for the 40-pin header. Left alone, it guesses a chip number that moves on a Pi 5."""
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    except (ImportError, OSError) as error:
        raise DeviceError("Buttons need a Raspberry Pi with lgpio. Run the installer again.") from error
    for device in sorted(_DEVICES.glob("gpiochip*")):
        number = int(device.name.removeprefix("gpiochip"))
        with suppress(lgpio.error):
            handle = lgpio.gpiochip_open(number)
            try:
                label = lgpio.gpio_get_chip_info(handle)[3]
            finally:
                lgpio.gpiochip_close(handle)
            if label in _HEADER_CHIPS:
                return LGPIOFactory(chip=number)
    raise DeviceError("This user may not use the GPIO pins. Add it to the gpio group, and log in again.")


class Buttons:
    """Runs an action for each tap or long hold, by GPIO number. One pin may have both."""

    def __init__(
        self, taps: Mapping[int, Action], holds: Mapping[int, Action], hold_seconds: float = HOLD_SECONDS
    ) -> None:
        self._taps, self._holds = taps, holds
        self._held: set[int] = set()
        with ExitStack() as resources:
            # All of lgpio's callbacks share a thread that one exception would kill, so they only enqueue.
            self._worker = resources.enter_context(ThreadPoolExecutor(1, "buttons"))
            factory = open_pins()
            resources.callback(factory.close)
            self._buttons = {
                pin: resources.enter_context(self._watch(pin, factory, hold_seconds))
                for pin in {*taps, *holds}
            }
            self._resources = resources.pop_all()

    @property
    def down(self) -> list[int]:
        """The pins whose buttons are pressed now."""
        return sorted(pin for pin, button in self._buttons.items() if button.is_pressed)

    def close(self) -> None:
        """Release the pins, and finish the actions that are waiting. Safe to repeat."""
        self._resources.close()

    def _watch(self, pin: int, factory: Any, hold_seconds: float) -> Any:
        from gpiozero import Button

        try:
            button = Button(pin, bounce_time=_STEADY_SECONDS, hold_time=hold_seconds, pin_factory=factory)
        except Exception as error:  # gpiozero's and lgpio's errors have nothing closer in common
            raise DeviceError(
                "GPIO %(pin)s cannot be used (%(cause)s). Choose another pin.", pin=pin, cause=str(error)
            ) from error
        button.when_released = lambda: self._released(pin)
        if pin in self._holds:
            button.when_held = lambda: self._was_held(pin)
        return button

    def _was_held(self, pin: int) -> None:
        self._held.add(pin)
        self._enqueue(self._holds[pin])

    def _released(self, pin: int) -> None:
        if pin in self._held:
            self._held.remove(pin)
        elif pin in self._taps:
            self._enqueue(self._taps[pin])

    def _enqueue(self, action: Action) -> None:
        with suppress(RuntimeError):  # pressed while closing
            self._worker.submit(_logging_faults, action)


def _logging_faults(action: Action) -> None:
    try:
        action()
    except Exception:
        log.exception("A button's action failed")
