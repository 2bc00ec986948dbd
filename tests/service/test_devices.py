"""The choice of device, where no GPU can be had."""

import re

import pytest


@pytest.mark.parametrize(("device", "named"), [("cuda", "cuda:0"), ("cuda:3", "cuda:3")])
def test_cuda_fails_at_start_with_the_cause(start, device, named):
    server = start("--device", device)
    assert server.exit_code() == 1
    # A library without the provider says the first, and one with it the second.
    assert re.search(
        rf"error: .*(--device {named}: .*no CUDAExecutionProvider|CUDAExecutionProvider cannot)", server.log
    )
    assert "listening on" not in server.log


def test_an_unknown_device_is_a_wrong_flag(start):
    server = start("--device=gpu")
    assert server.exit_code() == 2
    assert "auto, cpu, cuda or cuda:N" in server.log


def test_auto_logs_its_choice_and_why(server):
    assert "CUDAExecutionProvider" in server.logged("--device auto chose cpu")[0]


def test_cpu_does_not_look_for_cuda(start):
    assert "cuda" not in start("--device=cpu").ready().log.lower()


def test_info_the_metric_and_the_log_name_the_provider_in_use(server):
    info = server.get("/v1/info").json
    assert info["execution_provider"] == "CPUExecutionProvider"
    assert server.metric("info", **{label: info[label] for label in ["version", "model", "execution_provider"]}) == 1
    assert "CPUExecutionProvider" in server.logged("listening on")[0]
