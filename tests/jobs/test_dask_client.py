import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from pandas.testing import assert_frame_equal

import freecell_widget as fc

BOARD = next(iter(fc.SMALL_DEALS))
LOCAL = {
    "processes": False,
    "protocol": "tcp",
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
}


@pytest.fixture(scope="module")
def client():
    from distributed import Client

    with Client(n_workers=1, threads_per_worker=2, **LOCAL) as client:
        yield client


@pytest.mark.slow
def test_a_survey_runs_on_a_client(client):
    deals = range(11_900, 12_000)
    assert_frame_equal(fc.survey(deals, executor=client), fc.survey(deals, workers=1))


@pytest.mark.slow
def test_marking_runs_on_a_client(client, tmp_path):
    (tmp_path / "ada.py").write_text("def heuristic(board): return board.cards_left")
    marks = fc.mark_submissions(tmp_path, [BOARD], executor=client, trusted=True)
    assert marks.verdict.tolist() == ["solved"]


@pytest.mark.slow
def test_an_asynchronous_client_is_refused():
    from distributed import Client

    async def survey():
        async with Client(asynchronous=True, n_workers=0, **LOCAL) as client:
            fc.survey([1], executor=client)

    # Playwright leaves an event loop running in this thread.
    with (
        ThreadPoolExecutor(1) as pool,
        pytest.raises(fc.FreeCellError, match="without asynchronous"),
    ):
        pool.submit(asyncio.run, survey()).result()


@pytest.mark.parametrize("executor", ["dask", ThreadPoolExecutor])
def test_anything_else_is_refused_with_what_to_pass(executor):
    with pytest.raises(fc.FreeCellError, match="Executor or a Dask Client"):
        fc.survey([1], executor=executor)
