import json
from concurrent.futures import ThreadPoolExecutor
from subprocess import DEVNULL

import pandas
import pytest

from spacy_oposum.analysis.run import summarize
from spacy_oposum.errors import OposumError

distributed = pytest.importorskip("distributed")
dataframe = pytest.importorskip("dask.dataframe")
pytestmark = pytest.mark.slow
LOOPBACK = "127.0.0.1"


@pytest.fixture
def cluster(start, tmp_path):
    """A scheduler and two worker processes on loopback: its address, a client, and the workers."""
    settings = {"host": LOOPBACK, "dashboard_address": f"{LOOPBACK}:0"}
    flags = ["--host", LOOPBACK, "--dashboard-address", f"{LOOPBACK}:0", "--no-dashboard"]
    flags += ["--no-nanny", "--nthreads", 1, "--memory-limit", 0, "--local-directory", tmp_path]
    with (
        distributed.LocalCluster(n_workers=0, scheduler_port=0, **settings) as scheduler,
        distributed.Client(scheduler, set_as_default=False) as client,
    ):
        address = scheduler.scheduler_address
        workers = [start("dask", "worker", address, *flags, stderr=DEVNULL) for _ in range(2)]
        client.wait_for_workers(2, timeout=300)
        yield address, client, workers


def test_a_cluster_equals_one_process_even_if_a_worker_is_killed(
    cluster, large_export, large_outputs, many_records, seeds_file, outputs_in, wait_for, tmp_path
):
    address, client, workers = cluster
    frame = pandas.DataFrame(many_records[:2500])
    summarize(frame, aspects=seeds_file, output=tmp_path / "pandas")
    spread = dataframe.from_pandas(frame, npartitions=3)
    summarize(spread, aspects=seeds_file, output=tmp_path / "dask", scheduler=client)
    assert outputs_in(tmp_path / "dask") == outputs_in(tmp_path / "pandas")

    out = tmp_path / "out"
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(
            summarize, large_export, aspects=seeds_file, output=out, scheduler=address
        )
        wait_for(lambda: run.done() or any(out.glob(".*/opinions-2*")))
        assert not run.done()
        workers[0].kill()
        run.result()
    assert len(client.nthreads()) == 1
    assert outputs_in(out) == large_outputs


def test_a_dask_dataframe_needs_no_cluster(seeded_nlp, tmp_path):
    texts = ["The bass on these is as good as it gets.", None] * 3
    spread = dataframe.from_pandas(pandas.DataFrame({"text": texts}), npartitions=3)
    summarize(spread, pipeline=seeded_nlp, output=tmp_path)
    account = json.loads((tmp_path / "summaries.json").read_bytes())["input"]
    assert (account["analysed"], account["skipped"]) == (1, {"duplicate": 2, "empty": 3})


def test_a_bad_address_is_named():
    with pytest.raises(OposumError, match="No Dask scheduler"):
        summarize(["Fine."], scheduler="nonsense://")
