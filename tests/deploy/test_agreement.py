"""What no schema can check: that the manifests, the images and the binary agree with each other."""

import json
import re
import subprocess

import pytest
from harness import BINARY, OVERLAYS, ROOT, container_of, fetch, manifest, output_of, rendered, run, settings_of

DOCKERFILE = (ROOT / "docker/Dockerfile").read_text()
COMPOSE = ROOT / "docker/compose.yaml"


def compose_services(*flags):
    return json.loads(output_of(run("docker-compose", "--file", COMPOSE, *flags, "config", "--format=json")))[
        "services"
    ]


def test_every_variable_is_one_that_the_server_reads():
    usage = subprocess.check_output([BINARY, "serve", "--help"], text=True)
    files = "\n".join([DOCKERFILE, COMPOSE.read_text(), *map(rendered, OVERLAYS)])
    used, read = (set(re.findall(r"SHOWWORK_\w+", text)) for text in [files, usage])
    assert used
    assert used <= read


def test_the_images_pin_the_runtime_that_the_binary_would_install():
    source = (ROOT / "src/runtime/install.rs").read_text()
    version = re.search(r'VERSION: &str = "(.+)"', source)[1]
    cpu, cuda = ((ROOT / f"docker/onnxruntime/{device}.txt").read_text() for device in ["cpu", "cuda"])
    assert f"onnxruntime=={version} " in cpu
    assert f"onnxruntime-gpu=={version} " in cuda
    assert re.findall(r"sha256:(\w+)", cpu) == re.findall(r'"manylinux\w+",\s+sha256: "(\w+)"', source)


def test_the_image_build_is_given_every_embedded_file():
    included = r'include_(?:str|bytes)!\((?:concat!\()?\s*"([^"]+)"'
    embedded = {
        (source.parent / name).resolve()
        for source in (ROOT / "src").rglob("*.rs")
        if "tests" not in source.relative_to(ROOT).with_suffix("").parts
        for name in re.findall(included, source.read_text())
    }
    assert embedded
    stage = DOCKERFILE.partition(" AS compile")[2].partition("\nFROM ")[0]
    copied = " ".join(re.findall(r"^COPY (.+) \S+$", stage, re.MULTILINE)).split()
    assert {file for file in embedded if not any(file.is_relative_to(ROOT / path) for path in copied)} == set()
    assert set(copied) <= set(re.findall(r"^!(.+)", (ROOT / ".dockerignore").read_text(), re.MULTILINE))
    assert [path for path in copied if not (ROOT / path).exists()] == []


def test_the_image_build_is_given_the_build_script():
    assert re.search(r"^COPY .*\bbuild\.rs ", DOCKERFILE, re.MULTILINE)


def test_a_windows_checkout_keeps_the_line_ends_of_scripts(tmp_path):
    scripts = ["docker/onnxruntime/fetch", "docker/onnxruntime/cpu.txt", "docker/Dockerfile", "examples/solve.sh"]
    checkout = ["git", "-c", "core.autocrlf=true", "checkout-index", f"--prefix={tmp_path}/", *scripts]
    subprocess.run(checkout, cwd=ROOT, check=True)
    assert [script for script in scripts if b"\r" in (tmp_path / script).read_bytes()] == []


def test_compose_starts_the_gpu_service_only_by_its_profile():
    assert set(compose_services()) == {"cpu"}
    services = compose_services("--profile=gpu")
    assert set(services) == {"cpu", "gpu"}
    for service in services.values():
        assert service["read_only"]
        assert f" AS {service['build']['target']}\n" in DOCKERFILE


def test_the_probes_and_the_health_check_succeed(server):
    url = server.server_url()
    container = container_of(manifest("cpu", "Deployment"))
    for probe in ["startupProbe", "livenessProbe", "readinessProbe"]:
        assert fetch(url + container[probe]["httpGet"]["path"])[0] == 200
    _, _, *arguments = compose_services()["cpu"]["healthcheck"]["test"]
    subprocess.run([BINARY, *arguments], env={"SHOWWORK_PORT": url.rpartition(":")[2]}, check=True, timeout=30)


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_the_objects_find_each_other(overlay):
    deployment, service, monitor = (manifest(overlay, kind) for kind in ["Deployment", "Service", "ServiceMonitor"])
    labels = deployment["spec"]["template"]["metadata"]["labels"]
    assert service["spec"]["selector"] == labels
    assert manifest(overlay, "PodDisruptionBudget")["spec"]["selector"]["matchLabels"] == labels
    assert monitor["spec"]["selector"]["matchLabels"] == service["metadata"]["labels"]
    scaled = manifest(overlay, "HorizontalPodAutoscaler")["spec"]["scaleTargetRef"]
    assert scaled["name"] == deployment["metadata"]["name"]

    container = container_of(deployment)
    (port,), (service_port,) = container["ports"], service["spec"]["ports"]
    assert set(re.findall(r"EXPOSE (\d+)", DOCKERFILE)) == {str(port["containerPort"])}
    assert {probe["httpGet"]["port"] for key, probe in container.items() if key.endswith("Probe")} == {port["name"]}
    assert service_port["targetPort"] == port["name"]
    assert monitor["spec"]["endpoints"][0]["port"] == service_port["name"]


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_a_pod_can_start_and_has_time_to_stop(overlay):
    deployment = manifest(overlay, "Deployment")
    pod, settings = deployment["spec"]["template"]["spec"], settings_of(container_of(deployment))
    assert pod["enableServiceLinks"] is False
    stop_ms = int(settings["SHOWWORK_SHUTDOWN_DELAY_MS"]) + int(settings["SHOWWORK_DEADLINE_MS"]) + 2000
    assert pod["terminationGracePeriodSeconds"] * 1000 > stop_ms


def test_the_gpu_overlay_takes_a_gpu_and_insists_on_using_it():
    container = container_of(manifest("gpu", "Deployment"))
    assert container["image"] == compose_services("--profile=gpu")["gpu"]["image"]
    assert container["resources"]["limits"]["nvidia.com/gpu"] == 1
    assert settings_of(container)["SHOWWORK_DEVICE"] == "cuda"
