"""Bearer keys."""

import pytest
from bundles import SMALL
from contract import OPERATIONS, REQUESTS, SPEC, example_path
from running import Server


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locked")
    (folder / "keys").write_bytes(b"\xef\xbb\xbfthird\r\n\r\n fourth \r\n")
    with Server(
        folder, "--model", SMALL, "--api-keys-file", folder / "keys", SHOWWORK_API_KEYS="first, second,"
    ) as server:
        yield server.ready()


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_exactly_the_documented_routes_need_a_key(locked, method, path):
    def status(headers):
        return (
            locked.call(method, example_path(path, OPERATIONS[method, path]), REQUESTS.get(path, b""), headers)
            .reply()
            .status
        )

    needs_key = {"key": []} in OPERATIONS[method, path].get("security", SPEC["security"])
    assert needs_key == path.startswith("/v1/")
    assert (status({}), status({"authorization": "Bearer first"})) == (401 if needs_key else 200, 200)


@pytest.mark.parametrize("credentials", ["Bearer second", "bearer third", "BEARER  fourth"])
def test_every_key_of_the_variable_and_the_file_is_taken(locked, credentials):
    assert locked.get("/v1/info", {"authorization": credentials}).status == 200


@pytest.mark.parametrize(
    "credentials",
    ["", "Bearer", "Bearer ", "Bearer firs", "Bearer first1", "Bearer FIRST", "Bearer 钥匙", "first", "Basic first"],
)
def test_anything_else_gets_401(locked, credentials):
    assert locked.get("/v1/info", {"authorization": credentials}).error == (401, "unauthorized")


def test_the_key_is_checked_before_the_body_is_read(locked):
    assert locked.call("POST", "/v1/solve", b"{", held=1).reply().status == 401


def test_a_server_without_keys_ignores_one(server):
    assert server.get("/v1/info", {"authorization": "Bearer any"}).status == 200


@pytest.mark.parametrize("keys", ["", " , "])
def test_an_empty_variable_does_not_open_the_api(start, keys):
    server = start(SHOWWORK_API_KEYS=keys)
    assert server.exit_code() == 1
    assert "holds no key" in server.log


def test_an_empty_or_missing_file_does_not_open_the_api(start, tmp_path):
    (tmp_path / "empty").write_text("\n")
    for name, cause in [("empty", "holds no key"), ("missing", str(tmp_path / "missing"))]:
        server = start("--api-keys-file", tmp_path / name)
        assert server.exit_code() == 1
        assert cause in server.log
