"""What a process and all its descendants use, from Linux's /proc."""

import os
import re
from pathlib import Path

_MAPPING = re.compile(
    r"^\w+-\w+ \S+ (\w+ \S+ \d+).*?^Rss: +(\d+).*?^Anonymous: +(\d+)", re.MULTILINE | re.DOTALL
)
"""Its offset, device and inode, and two sizes in kB."""


def memory_megabytes(pid: int) -> float:
    """Resident memory, with each shared library counted once and in full, whoever else has it loaded."""
    private, files = 0, dict[str, int]()
    for folder in _family(pid):
        for place, resident, anonymous in _MAPPING.findall((folder / "smaps").read_text()):
            private += int(anonymous)
            files[place] = max(files.get(place, 0), int(resident) - int(anonymous))
    return (private + sum(files.values())) * 1024 / 1e6


def processor_seconds(pid: int) -> float:
    ticks = sum(int(field) for folder in _family(pid) for field in _status(folder)[11:13])
    return ticks / os.sysconf("SC_CLK_TCK")


def _family(pid: int) -> list[Path]:
    children = [
        int(folder.name) for folder in Path("/proc").glob("[0-9]*") if _status(folder)[1:2] == [str(pid)]
    ]
    return [Path("/proc", str(pid)), *(folder for child in children for folder in _family(child))]


def _status(folder: Path) -> list[str]:
    """The fields after the program's name: state, parent and so on."""
    try:
        return (folder / "stat").read_text().rpartition(")")[2].split()
    except OSError:  # it has just ended
        return []
