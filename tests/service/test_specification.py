"""openapi.yaml is sound, and names the same routes, request fields, enum values and limits as the code."""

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


def source(folder):
    return "\n".join(file.read_text(encoding="utf-8") for file in sorted((ROOT / folder).rglob("*.rs")))


def variants(enum):
    """As serde spells them."""
    (body,) = re.findall(rf"#\[serde\(rename_all[^\n]*\n(?:pub\S* )?enum {enum} \{{\n(.*?)\n\}}", source("src"), re.S)
    return {re.sub(r"\B([A-Z])", r"_\1", name).lower() for name in re.findall(r"(?m)^ +(\w+),$", body)}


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


def test_the_routes_are_the_routers():
    routes = re.findall(r'\.route\(\s*"([^"]+)",\s*(\w+)\(', source("src/server"))
    assert {(method.upper(), path) for path, method in routes} == OPERATIONS.keys()


@pytest.mark.parametrize(("method", "path"), OPERATIONS)
def test_a_route_takes_only_its_documented_method(server, method, path):
    refusal = server.call("DELETE", path.format(name="style.css")).reply()
    assert refusal.error == (405, "method_not_allowed")
    assert set(re.findall(r"\w+", refusal.headers["allow"])) == ({"GET", "HEAD"} if method == "GET" else {method})


@pytest.mark.parametrize(
    "enum",
    ["Code", "Doubt", "Engine", "EngineChoice", "Language", "LanguageChoice", "Mistake", "Reason", "Status", "Verdict"],
)
def test_an_enum_has_the_codes_values(enum):
    assert set(SCHEMAS[enum]["enum"]) - {None} == variants(enum)


def test_the_providers_are_the_codes():
    providers = set(re.findall(r'"(\w+ExecutionProvider)"', source("src/runtime")))
    assert set(SCHEMAS["Info"]["properties"]["execution_provider"]["enum"]) == providers


def test_each_error_code_has_one_response():
    contents = filter(None, (response["content"].get("application/problem+json") for response in RESPONSES.values()))
    codes = [code for content in contents for code in content["schema"]["properties"]["code"]["enum"]]
    assert sorted(codes) == sorted(SCHEMAS["Code"]["enum"])


@pytest.mark.parametrize("path", POSTS)
def test_a_route_takes_exactly_its_documented_fields(server, path):
    schema, request = resolved(POSTS[path]["schema"]), REQUESTS[path]
    read_anywhere = set(re.findall(r'\.(?:optional|required)(?:::<\S+>)?\("(\w+)"\)', source("src/server")))
    replies = {field: server.post(path, request | {field: None}).json for field in read_anywhere}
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
