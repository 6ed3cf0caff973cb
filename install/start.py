"""What the two starters run: installs into `.venv-start` if need be, and opens the host's page.

It needs only the standard library, and says so plainly on a Python that is too old or too new.
"""

import ctypes
import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

from check_python import refuse_unsuitable_python

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("pyproject.toml", "companion", "hardware", "models", "vision", "web")
_KEEP_SYSTEM_AWAKE = 0x80000001


def fingerprint(root: Path) -> str:
    """Of the source, so that a newer copy is installed and an unchanged one needs no internet."""
    digest = hashlib.sha256(sys.version.encode())
    for source in (root / name for name in SOURCES):
        for path in [source] if source.is_file() else sorted(source.rglob("*.*")):
            if path.is_file() and path.suffix != ".pyc" and not path.name.startswith("."):
                digest.update(path.read_bytes())
    return digest.hexdigest()


def installed_python(root: Path) -> Path:
    venv = root / ".venv-start"
    python, stamp = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python"), venv / "installed"
    wanted = fingerprint(root)
    if python.exists() and stamp.exists() and stamp.read_text() == wanted:
        return python
    print("Installing Proxima Companion. This needs the internet once, and takes a few minutes.", flush=True)
    try:
        subprocess.run([sys.executable, "-m", "venv", "--clear", str(venv)], check=True)
        subprocess.run([str(python), "-m", "pip", "install", "--prefer-binary", str(root)], check=True)
    except subprocess.CalledProcessError:
        sys.exit("The installation failed, for the reason above. Check the internet, and start it again.")
    stamp.write_text(wanted)
    return python


def main() -> int:
    refuse_unsuitable_python()
    command = [str(installed_python(ROOT)), "-P", "-m", "companion", "serve", "--open", *sys.argv[1:]]
    print("Leave this window open while you play. Close it to stop the table.", flush=True)
    if sys.platform != "win32":
        if sys.platform == "darwin":
            subprocess.Popen(["caffeinate", "-i", "-w", str(os.getpid())])
        os.execv(command[0], command)
    ctypes.windll.kernel32.SetThreadExecutionState(_KEEP_SYSTEM_AWAKE)
    signal.signal(signal.SIGINT, lambda *_: None)  # the table gets it too, and stops in its own time
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
