import json
import multiprocessing
import os
import signal
import sys
import threading
import time
from functools import partial
from subprocess import DEVNULL, PIPE

import pytest

from spacy_oposum.analysis.outputs import FILES
from spacy_oposum.analysis.processes import LocalWorkers
from spacy_oposum.analysis.run import summarize
from spacy_oposum.errors import OposumError
from spacy_oposum.writing import new_files

pytestmark = pytest.mark.slow
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and resource limits")


@pytest.fixture
def command(start, large_export, seeds_file, tmp_path):
    """Starts the command on the large export, over earlier outputs."""
    with new_files(tmp_path, FILES) as files:
        for name in FILES:
            files.path(name).write_text("earlier")

    def command(*flags, **options):
        arguments = [large_export, "--aspects", seeds_file, "--output", tmp_path, *flags]
        streams = {"stdout": DEVNULL, "stderr": PIPE, "text": True}
        return start("spacy_oposum", "summarize", *arguments, **streams, **options)

    return command


def test_two_workers_and_another_hash_seed_give_the_same_bytes(
    command, large_outputs, outputs_in, tmp_path
):
    process = command("--workers", 2, env={"PYTHONHASHSEED": "7"})
    errors = process.communicate()[1]
    assert process.returncode == 0, errors
    assert outputs_in(tmp_path) == large_outputs
    assert json.loads(large_outputs["summaries.json"])["input"]["skipped"]["duplicate"] > 10


@posix
def test_ctrl_c_ends_the_workers_with_one_message(command, outputs_in, tmp_path, wait_for):
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    process = command("--workers", 2, start_new_session=True, preexec_fn=heed)
    wait_for(lambda: process.poll() is not None or any(tmp_path.glob(".*/opinions-0*")))
    os.killpg(process.pid, signal.SIGINT)
    errors = process.communicate()[1]  # returns only when no worker holds the pipe
    assert process.returncode == 130
    assert errors.splitlines()[-1].startswith("Interrupted.")
    assert "Traceback" not in errors
    assert set(outputs_in(tmp_path).values()) == {b"earlier"}


@posix
def test_a_full_disk_ends_in_one_message(command, outputs_in, tmp_path):
    import resource

    process = command(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000,) * 2))
    errors = process.communicate()[1]
    assert process.returncode == 1
    assert errors.splitlines()[-1].startswith("Error: There is no space left")
    assert "Traceback" not in errors
    assert set(outputs_in(tmp_path).values()) == {b"earlier"}


def test_spawned_workers_give_the_same_bytes(
    large_export, large_outputs, seeds_file, outputs_in, tmp_path, monkeypatch
):
    monkeypatch.setattr(LocalWorkers, "forks", False)
    summarize(large_export, aspects=seeds_file, output=tmp_path, workers=2)
    assert outputs_in(tmp_path) == large_outputs


def die_soon(size):
    threading.Timer(0.02, os._exit, [1]).start()
    return bytes(size)


@pytest.mark.parametrize(
    ("work", "items"), [(os._exit, [1, 1]), (die_soon, [2_000_000] * 100_000)], ids=["now", "later"]
)
def test_a_worker_that_dies_is_reported(work, items):
    for _ in range(25):  # the pool clears its workers away in a thread, at no fixed moment
        with pytest.raises(OposumError, match="worker process died"), LocalWorkers(2) as run:
            max(map(len, run(work, items)))
    assert not multiprocessing.active_children()


def work_for_a_minute(marker):
    if marker is not None:
        marker.touch()
        time.sleep(60)
        marker.write_text("finished")


def test_leaving_early_stops_the_work_in_hand(tmp_path, wait_for):
    marker = tmp_path / "marker"
    with LocalWorkers(2) as run:
        next(run(work_for_a_minute, [None, marker]))
        wait_for(marker.exists)
    assert marker.read_text() == ""
    assert not multiprocessing.active_children()


INTERRUPTED_WHILE_STARTING = """
import os, signal
from spacy_oposum.analysis.processes import LocalWorkers

if __name__ == "__main__":
    LocalWorkers.forks = False
    with LocalWorkers(2) as run:
        print(*run(abs, [-1, -2]))
else:  # a spawned worker imports this module before it is set up
    os.kill(os.getpid(), signal.SIGINT)
"""


@posix
def test_workers_leave_ctrl_c_to_the_parent_even_while_they_start(start, tmp_path):
    (tmp_path / "script.py").write_text(INTERRUPTED_WHILE_STARTING)
    process = start("script", cwd=tmp_path, stdout=PIPE, stderr=PIPE, text=True)
    assert process.communicate() == ("1 2\n", "")
