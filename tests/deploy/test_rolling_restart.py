"""Two servers behind a real nginx, with docker/nginx.conf, are restarted in turn while clients keep asking."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from harness import PROBLEM, ROOT, daemon, fetch, free_ports, showwork, tool

CLIENTS = 4
PAUSE_SECONDS = 0.02
# One process in the foreground, which writes only to its own folder.
NGINX = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    scgi_temp_path scgi;
    uwsgi_temp_path uwsgi;
    include site.conf;
}
"""


def start_nginx(stack, folder, ports):
    site = (ROOT / "docker/nginx.conf").read_text()
    for shipped, port in zip([8080, 8081, 8082], ports, strict=True):
        assert f"127.0.0.1:{shipped}" in site
        site = site.replace(f"127.0.0.1:{shipped}", f"127.0.0.1:{port}")
    (folder / "site.conf").write_text(site)
    (folder / "nginx.conf").write_text(NGINX)
    command = [tool("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]
    return stack.enter_context(daemon(command, folder / "nginx.log"))


@contextmanager
def clients(url):
    """Yields a growing list of replies for each client. No client ever tries again."""
    done = threading.Event()

    def keep_asking(replies):
        while not done.wait(PAUSE_SECONDS):
            replies.append(fetch(f"{url}/v1/solve", {"problem": PROBLEM}))

    replies = [[] for _ in range(CLIENTS)]
    with ThreadPoolExecutor(CLIENTS) as pool:
        running = [pool.submit(keep_asking, own) for own in replies]
        try:
            yield replies
        finally:
            done.set()
    for client in running:
        client.result()


def settle(server, replies):
    """Outlasts every request that was sent before this server was ready, and so may need the other one."""
    server.server_url()
    goals = [len(own) + 10 for own in replies]
    server.wait_for("replies", lambda: all(len(own) >= goal for own, goal in zip(replies, goals, strict=True)))


def test_a_rolling_restart_loses_no_request(tmp_path):
    front, *ports = free_ports(3)
    url = f"http://127.0.0.1:{front}"
    with ExitStack() as stack:

        def start(port, age):
            # A long deadline, so that a busy test machine causes no 504.
            return stack.enter_context(
                showwork(tmp_path / f"{age}-{port}.log", f"--port={port}", "--deadline-ms=50000")
            )

        servers = {port: start(port, "old") for port in ports}
        for server in servers.values():
            server.server_url()
        nginx = start_nginx(stack, tmp_path, [front, *ports])
        nginx.wait_for("nginx", lambda: fetch(f"{url}/health/ready")[0] == 200)

        with clients(url) as replies:
            settle(servers[ports[0]], replies)
            for port, old in servers.items():
                old.process.terminate()
                assert old.process.wait(timeout=60) == 0, old.log.read_text()
                settle(start(port, "new"), replies)

    replies = [reply for own in replies for reply in own]
    print(f"{len(replies)} requests")
    assert [reply for reply in replies if reply[0] != 200] == [], nginx.log.read_text()[-4000:]
    assert {json.loads(text)["answers"][0]["exact"] for _, text in replies} == {"220"}
    assert ["/v1/solve" in log.read_text() for log in tmp_path.glob("*-*.log")] == [True] * 4
