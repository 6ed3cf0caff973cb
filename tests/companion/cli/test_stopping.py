import os
import signal
import subprocess
import sys

import pytest

from tests.serving import Served, eventually

_ON_ANOTHER_THREAD = """
import signal, threading
from companion.cli.stopping import stop_requests
with stop_requests() as wait:
    threading.Timer(0.1, lambda: signal.pthread_kill(threading.get_ident(), signal.SIGTERM)).start()
    wait()
    signal.raise_signal(signal.SIGINT)
    print("cleared up")
"""


def test_a_signal_that_another_thread_gets_stops_the_table_and_a_second_breaks_nothing_off():
    done = subprocess.run([sys.executable, "-c", _ON_ANOTHER_THREAD], capture_output=True, timeout=60)
    assert (done.returncode, done.stdout) == (0, b"cleared up\n")


@pytest.mark.parametrize("request_to_stop", [signal.SIGINT, signal.SIGHUP], ids=["ctrl-c", "closed-window"])
def test_the_table_stops_cleanly(folder, request_to_stop):
    def as_in_a_terminal():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    with Served(folder.path, preexec_fn=as_in_a_terminal) as served:
        served.process.send_signal(request_to_stop)
        assert served.process.wait(60) == 0
    assert not folder.database.with_name("table.db-wal").exists()


def test_open_shows_the_hosts_page_in_the_browser(folder, tmp_path):
    browser = f"sh -c 'echo \"$0\" >{tmp_path}/opened' %s"
    with Served(folder.path, "--open", env=os.environ | {"BROWSER": browser}) as served:
        opened = eventually(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text())
    assert opened == f"{served.host_url}?home\n"
