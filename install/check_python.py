"""Run before any environment is built, so it must work on an old Python. The range is pyproject.toml's."""

import platform
import sys
import sysconfig


def refuse_unsuitable_python() -> None:
    # The reader's onnxruntime has no release for 3.14 on these.
    newest = 13 if (sys.platform, platform.machine()) == ("darwin", "x86_64") else 14
    major, minor = sys.version_info[:2]
    if not (3, 11) <= (major, minor) <= (3, newest):
        sys.exit(
            f"Proxima Companion needs Python 3.11 to 3.{newest}, and this is {major}.{minor}. "
            "Install 3.13 from python.org. With make, name it: make PYTHON=python3.13"
        )
    if sysconfig.get_platform() in ("win32", "win-arm64"):  # each lacks OpenCV or onnxruntime
        sys.exit("On Windows, Proxima Companion needs the 64-bit (x64) Python from python.org.")


if __name__ == "__main__":
    refuse_unsuitable_python()
