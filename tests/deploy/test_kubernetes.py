"""A real kube-apiserver judges the overlays. It has no nodes or controllers, so no pod ever runs."""

import secrets
from contextlib import ExitStack

import pytest
import yaml
from harness import HERE, OVERLAYS, container_of, daemon, fetch, free_ports, manifest, output_of, rendered, run, tool


def start_etcd(stack, folder, port, peer_port):
    url, peer = f"http://127.0.0.1:{port}", f"http://127.0.0.1:{peer_port}"
    command = [
        tool("etcd"),
        f"--data-dir={folder}/etcd",
        f"--listen-client-urls={url}",
        f"--advertise-client-urls={url}",
        f"--listen-peer-urls={peer}",
        f"--initial-advertise-peer-urls={peer}",
        f"--initial-cluster=default={peer}",
    ]
    etcd = stack.enter_context(daemon(command, folder / "etcd.log"))
    etcd.wait_for("etcd", lambda: fetch(f"{url}/health")[0] == 200)
    return url


def start_api_server(stack, folder, port, etcd_url):
    token = secrets.token_hex()
    (folder / "tokens.csv").write_text(f"{token},tester,1,system:masters\n")
    output_of(run("openssl", "genrsa", "-out", folder / "accounts.key", "2048"))
    command = [
        tool("kube-apiserver"),
        f"--etcd-servers={etcd_url}",
        "--bind-address=127.0.0.1",
        f"--secure-port={port}",
        "--advertise-address=127.0.0.1",
        # The reconciler takes no loopback address.
        "--endpoint-reconciler-type=none",
        "--service-cluster-ip-range=192.0.2.0/24",
        f"--cert-dir={folder}",
        f"--token-auth-file={folder}/tokens.csv",
        f"--service-account-issuer=https://127.0.0.1:{port}",
        f"--service-account-key-file={folder}/accounts.key",
        f"--service-account-signing-key-file={folder}/accounts.key",
    ]
    api_server = stack.enter_context(daemon(command, folder / "api-server.log"))
    (folder / "kubeconfig").touch()

    def kubectl(*arguments, **options):
        # An empty configuration, so that these tests can never reach the user's own cluster.
        own = [f"--kubeconfig={folder}/kubeconfig", f"--cache-dir={folder}/cache", f"--token={token}"]
        address = [f"--server=https://127.0.0.1:{port}", f"--certificate-authority={folder}/apiserver.crt"]
        return run("kubectl", *own, *address, *arguments, **options)

    api_server.wait_for("kube-apiserver", lambda: kubectl("get", "--raw=/readyz").returncode == 0, seconds=120)
    return kubectl


@pytest.fixture(scope="module")
def apply(tmp_path_factory):
    """Applies YAML strictly, in a restricted namespace that is named after an overlay."""
    folder = tmp_path_factory.mktemp("cluster")
    port, *etcd_ports = free_ports(3)
    with ExitStack() as stack:
        kubectl = start_api_server(stack, folder, port, start_etcd(stack, folder, *etcd_ports))
        output_of(kubectl("apply", "--filename", HERE / "crd_stand_ins.yaml"))
        output_of(kubectl("wait", "--for=condition=Established", "crd", "--all"))
        for namespace in OVERLAYS:
            levels = [f"pod-security.kubernetes.io/{mode}=restricted" for mode in ["enforce", "warn"]]
            output_of(kubectl("create", "namespace", namespace))
            output_of(kubectl("label", "namespace", namespace, *levels))
            # A controller would make this, and no pod is admitted without it.
            output_of(kubectl("create", "serviceaccount", "default", "--namespace", namespace))

        def strictly(namespace, text, *flags):
            strict = ["--validate=strict", "--warnings-as-errors", "--server-side"]
            return kubectl("apply", "--namespace", namespace, "--filename=-", *strict, *flags, input=text)

        yield strictly


def pod_of(deployment):
    """Pod Security only warns about a Deployment. It is enforced on the pods."""
    template = deployment["spec"]["template"]
    return template | {"apiVersion": "v1", "kind": "Pod", "metadata": template["metadata"] | {"name": "replica"}}


def refusal(apply, item):
    result = apply("cpu", yaml.safe_dump(item), "--dry-run=server")
    assert result.returncode != 0, result.stdout
    return result.stderr


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_an_overlay_is_accepted(apply, overlay):
    applied = output_of(apply(overlay, rendered(overlay)))
    assert {line.split("/")[0].split(".")[0] for line in applied.splitlines()} == {
        "configmap",
        "deployment",
        "horizontalpodautoscaler",
        "poddisruptionbudget",
        "prometheusrule",
        "service",
        "servicemonitor",
    }


@pytest.mark.parametrize("overlay", OVERLAYS)
def test_its_pod_is_admitted(apply, overlay):
    output_of(apply(overlay, yaml.safe_dump(pod_of(manifest(overlay, "Deployment"))), "--dry-run=server"))


def test_a_pod_that_keeps_its_capabilities_is_refused(apply):
    deployment = manifest("cpu", "Deployment")
    del container_of(deployment)["securityContext"]["capabilities"]
    assert 'violates PodSecurity "restricted' in refusal(apply, pod_of(deployment))
    assert 'would violate PodSecurity "restricted' in refusal(apply, deployment)


@pytest.mark.parametrize(
    ("kind", "change", "complaint"),
    [
        ("Deployment", {"replica": 2}, ".spec.replica: field not declared"),
        ("HorizontalPodAutoscaler", {"maxReplicas": 1}, "spec.maxReplicas: Invalid value"),
        ("ServiceMonitor", {"endpoints": [{"interval": "often"}]}, "interval: Invalid value"),
        ("PrometheusRule", {"group": []}, ".spec.group: field not declared"),
    ],
)
def test_a_broken_manifest_is_refused(apply, kind, change, complaint):
    item = manifest("cpu", kind)
    item["spec"] |= change
    assert complaint in refusal(apply, item)
