"""SIGHUP."""

import signal
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from bundles import edited, rename, stall
from problems import VAN
from running import eventually


def reload(server, outcome):
    before = server.metric("reloads_total", outcome=outcome)
    server.process.send_signal(signal.SIGHUP)
    eventually(lambda: server.metric("reloads_total", outcome=outcome) == before + 1, f"a reload that is {outcome}")


def names_of_the_model(server):
    (series,) = (sample for sample in server.samples() if sample.name == "showwork_info")
    return {server.solve(VAN).json["model"], server.get("/v1/info").json["model"], series.labels["model"]}


def test_reloads_drop_no_request(start, bundle):
    rename(bundle, "model-0")
    server, done, seen = start("--threads=2", model=bundle).ready(), Event(), set()

    def keep_asking(is_batch):
        while not done.is_set():
            if is_batch:
                results = server.post("/v1/solve/batch", {"problems": [{"problem": VAN}] * 6}).json["results"]
            else:
                results = [server.solve(VAN).json]
            # One batch is never split between two models.
            (model,) = {result["model"] for result in results}
            seen.add(model)

    with ThreadPoolExecutor() as threads:
        clients = [threads.submit(keep_asking, is_batch) for is_batch in [False, False, False, True]]
        try:
            for number in range(3):
                eventually(lambda n=number: f"model-{n}" in seen or any(c.done() for c in clients), "a reply")
                rename(bundle, f"model-{number + 1}")
                reload(server, "ok")
        finally:
            done.set()
        for client in clients:
            client.result()
    assert names_of_the_model(server) == {"model-3"}
    assert server.stop() == 0


def test_the_old_model_serves_while_the_new_one_loads(start, bundle):
    rename(bundle, "old")
    server = start(model=bundle).ready()
    rename(bundle, "new")
    release = stall(bundle)
    server.process.send_signal(signal.SIGHUP)
    assert (names_of_the_model(server), server.get("/health/ready").status) == ({"old"}, 200)
    release()
    server.logged("reloaded the model")
    assert names_of_the_model(server) == {"new"}


@pytest.mark.parametrize("file", ["manifest.json", "weights.safetensors"])
def test_a_damaged_bundle_is_refused_and_can_be_mended(start, bundle, file):
    rename(bundle, "old")
    server = start(model=bundle).ready()
    rename(bundle, "new")
    whole = (bundle / file).read_bytes()
    (bundle / file).write_bytes(whole[: len(whole) // 2])
    reload(server, "failed")
    assert file in server.logged("kept the model in use")[0]
    assert (names_of_the_model(server), server.get("/health/ready").status) == ({"old"}, 200)

    (bundle / file).write_bytes(whole)
    reload(server, "ok")
    assert names_of_the_model(server) == {"new"}


def test_a_bundle_that_loads_but_cannot_solve_is_refused(start, bundle):
    rename(bundle, "old")
    server = start(model=bundle).ready()
    with edited(bundle / "manifest.json") as manifest:
        manifest["id"], manifest["symbols"] = "new", manifest["symbols"][:-1]
    reload(server, "failed")
    assert names_of_the_model(server) == {"old"}
