"""LED strips, and the thread that feeds one."""

from hardware.strips.driver import StripDriver
from hardware.strips.spi import SpiStrip
from hardware.strips.strip import Strip, Wiring
from hardware.strips.wled import WledStrip

__all__ = ["SpiStrip", "Strip", "StripDriver", "Wiring", "WledStrip"]
