"""openapi.yaml is sound, keeps what was released, and says what the server does."""

import json
import re

import pytest
import schemathesis
from contract import (
    OPERATIONS,
    POSTS,
    REQUESTS,
    RESPONSES,
    ROOT,
    SCHEMAS,
    SPEC,
    SPEC_FILE,
    check_value,
    examples_of,
    resolved,
)


def nodes_with(key, node=SPEC):
    if isinstance(node, dict) and key in node:
        yield node
    for child in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from nodes_with(key, child)


def test_it_is_valid_openapi():
    schemathesis.openapi.from_path(SPEC_FILE).validate()


def test_every_component_is_used_and_every_reference_resolves():
    components = {f"#/components/{kind}/{name}" for kind, named in SPEC["components"].items() for name in named}
    of_no_route = {"#/components/securitySchemes/key", "#/components/responses/MethodNotAllowed"}
    assert {node["$ref"] for node in nodes_with("$ref")} == components - of_no_route


def test_the_server_serves_this_file(server):
    assert server.get("/openapi.yaml").body == SPEC_FILE.read_bytes()


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_a_route_takes_only_its_documented_method(server, method, path):
    refusal = server.call("DELETE", path.format(name="style.css")).reply()
    assert refusal.error == (405, "method_not_allowed")
    assert set(re.findall(r"\w+", refusal.headers["allow"])) == ({"GET", "HEAD"} if method == "GET" else {method})


@pytest.mark.parametrize(("field", "enum"), [("engine", "EngineChoice"), ("language", "LanguageChoice")])
def test_a_request_takes_every_documented_value(server, field, enum):
    replies = [server.post("/v1/solve", REQUESTS["/v1/solve"] | {field: value}) for value in SCHEMAS[enum]["enum"]]
    assert len(replies) > 2
    assert all(reply.status == 200 or "this model has no" in reply.json["detail"] for reply in replies)


def described(schema):
    """The types that a schema allows, and its enum values."""
    schema = resolved(schema)
    kinds = schema.get("type", [])
    types, values = {kinds} if isinstance(kinds, str) else set(kinds), set(schema.get("enum", [])) - {None}
    for branch in schema.get("oneOf", []):
        more_types, more_values = described(branch)
        types, values = types | more_types, values | more_values
    return types, values


def test_every_released_field_keeps_its_type_and_its_values():
    released = json.loads((ROOT / "tests/fixtures/api-v1.json").read_text(encoding="utf-8"))
    assert released["operations"].items() <= {op["operationId"]: path for (_, path), op in OPERATIONS.items()}.items()
    for name, old in released["fields"].items():
        owner, field = name.split(".")
        types, values = described(SCHEMAS[owner]["properties"][field])
        assert (sorted(types), field in SCHEMAS[owner]["required"]) == (old["types"], old["required"]), name
        assert values >= set(old.get("values", [])), name


def test_each_error_code_has_one_response():
    contents = filter(None, (response["content"].get("application/problem+json") for response in RESPONSES.values()))
    codes = [code for content in contents for code in content["schema"]["properties"]["code"]["enum"]]
    assert sorted(codes) == sorted(SCHEMAS["Code"]["enum"])


@pytest.mark.parametrize("path", POSTS)
def test_a_route_takes_exactly_its_documented_fields(server, path):
    schema, request = resolved(POSTS[path]["schema"]), REQUESTS[path]
    of_any_route = {field for body in POSTS.values() for field in resolved(body["schema"])["properties"]}
    replies = {field: server.post(path, request | {field: None}).json for field in of_any_route}
    details = {field: reply.get("detail", "") for field, reply in replies.items()}
    assert {field for field in details if "not a field" not in details[field]} == schema["properties"].keys()
    assert {field for field in details if details[field] == f"{field}: is required"} == set(schema["required"])


def test_the_version_and_the_limits_are_the_servers(server):
    info = server.get("/v1/info").json
    assert SPEC["info"]["version"] == info["version"]
    documented = {
        "characters": SCHEMAS["Problem"]["maxLength"],
        "alternatives": SCHEMAS["AlternativeCount"]["maximum"],
        "working_lines": SCHEMAS["CheckRequest"]["properties"]["working"]["maxItems"],
        "batch_problems": SCHEMAS["BatchRequest"]["properties"]["problems"]["maxItems"],
    }
    assert documented.items() <= info["limits"].items()
    assert f"{info['limits']['body_bytes']:,} bytes" in SPEC["info"]["description"]


def test_the_examples_fit_their_schemas():
    examples = [
        (value, node["schema"])
        for node in nodes_with("schema")
        for value in ([node["example"]] if "example" in node else examples_of(node).values())
    ]
    assert len(examples) > len(OPERATIONS)
    for value, schema in examples:
        check_value(value, schema)


@pytest.mark.parametrize(("path", "name"), [(path, name) for path in POSTS for name in examples_of(POSTS[path])])
def test_a_request_example_succeeds(server, path, name):
    reply = server.post(path, examples_of(POSTS[path])[name])
    assert reply.status == 200
    assert not any("error" in result for result in reply.json.get("results", []))
