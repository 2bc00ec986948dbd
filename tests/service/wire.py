"""An HTTP client that can stop half way. It checks each reply that it reads against the specification."""

import gzip
import http.client
import json
import socket
from dataclasses import dataclass

import contract

# Only a hang should reach it. A first start may have to install ONNX Runtime.
PATIENCE_SECONDS = 180


@dataclass
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def error(self):
        return self.status, self.json.get("code")


def connect(port):
    return socket.create_connection(("127.0.0.1", port), timeout=PATIENCE_SECONDS)


class Call:
    """One request on its own connection. A header set to None is left out, and `held` bytes wait for `finish`."""

    def __init__(self, port, method, path, body=b"", headers=None, held=0):
        body = body if isinstance(body, bytes) else json.dumps(body, ensure_ascii=False).encode()
        usual = {"content-type": "application/json", "content-length": len(body)} if method == "POST" else {}
        fields = {"host": "localhost"} | usual | (headers or {})
        head = "".join(f"{name}: {value}\r\n" for name, value in fields.items() if value is not None)
        self.method, self.path, self.rest = method, path, body[len(body) - held :]
        self.socket = connect(port)
        self.socket.sendall(f"{method} {path} HTTP/1.1\r\n{head}\r\n".encode() + body[: len(body) - held])

    def finish(self):
        self.socket.sendall(self.rest)
        return self.reply()

    def leave(self):
        self.socket.close()

    def reply(self):
        with self.socket, http.client.HTTPResponse(self.socket, method=self.method) as response:
            response.begin()
            headers, body = {name.lower(): value for name, value in response.getheaders()}, response.read()
        is_compressed = headers.get("content-encoding") == "gzip"
        reply = Reply(response.status, headers, gzip.decompress(body) if is_compressed else body)
        if self.method not in ("HEAD", "OPTIONS"):
            contract.check_reply(self.method, self.path, reply)
        return reply
