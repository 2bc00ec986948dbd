"""Reads openapi.yaml, and holds replies to it."""

import json
import re
from pathlib import Path

import yaml
from jsonschema import Draft202012Validator

ROOT = Path(__file__).parents[2]
SPEC_FILE = ROOT / "openapi.yaml"
SPEC = yaml.safe_load(SPEC_FILE.read_text(encoding="utf-8"))
SCHEMAS = SPEC["components"]["schemas"]
RESPONSES = SPEC["components"]["responses"]
OPERATIONS = {
    (method.upper(), path): operation
    for path, item in SPEC["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
}
# Headers of HTTP itself, of compression and of CORS, which no route lists.
GENERAL_HEADERS = re.compile(r"date|connection|vary|transfer-encoding|content-(type|length|encoding)|access-control-.*")
VALIDATOR = Draft202012Validator(SPEC)


def resolved(node):
    if "$ref" not in node:
        return node
    _, components, kind, name = node["$ref"].split("/")
    return SPEC[components][kind][name]


def objects_in(value, schema):
    """Each object within a valid value, with the name of its schema."""
    name, schema = schema.get("$ref", "").rpartition("/")[2], resolved(schema)
    if "oneOf" in schema:
        fitting = (branch for branch in schema["oneOf"] if VALIDATOR.evolve(schema=branch).is_valid(value))
        yield from objects_in(value, next(fitting))
    elif isinstance(value, list):
        for item in value:
            yield from objects_in(item, schema["items"])
    elif isinstance(value, dict):
        yield name, value
        for field in value.keys() & schema["properties"].keys():
            yield from objects_in(value[field], schema["properties"][field])


def check_value(value, schema):
    """Stricter than the schema, which must leave room for later fields: every field here has to be documented."""
    VALIDATOR.evolve(schema=schema).validate(value)
    for name, found in objects_in(value, schema):
        assert not found.keys() - SCHEMAS[name]["properties"].keys(), f"{name} has undocumented fields"


def documented_response(method, path, status):
    routes = (route for route in SPEC["paths"] if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route), path))
    route = next(routes, None)
    if route is None:
        responses = {"404": RESPONSES["NotFound"]}
    elif (method, route) in OPERATIONS:
        responses = OPERATIONS[method, route]["responses"]
    else:
        responses = {"405": RESPONSES["MethodNotAllowed"]}
    assert str(status) in responses, f"{method} {path} has no documented {status}"
    return resolved(responses[str(status)])


def check_reply(method, path, reply):
    response = documented_response(method, path.partition("?")[0], reply.status)
    assert {name for name in reply.headers if not GENERAL_HEADERS.fullmatch(name)} == response["headers"].keys()
    for name, header in response["headers"].items():
        schema, text = resolved(header)["schema"], reply.headers[name]
        check_value(int(text) if schema["type"] == "integer" else text, schema)
    media_type = reply.headers["content-type"].partition(";")[0]
    assert media_type in response["content"]
    if media_type.endswith("json"):
        check_value(json.loads(reply.body), response["content"][media_type]["schema"])


def body_of(operation):
    return operation["requestBody"]["content"]["application/json"]


def examples_of(content):
    return {name: resolved(example)["value"] for name, example in content.get("examples", {}).items()}


def example_path(path, operation):
    names = {each["name"]: each["example"] for each in map(resolved, operation["parameters"]) if each["in"] == "path"}
    return path.format(**names)


POSTS = {path: body_of(operation) for (method, path), operation in OPERATIONS.items() if method == "POST"}
# One good request for each route that takes a body.
REQUESTS = {path: next(iter(examples_of(content).values())) for path, content in POSTS.items()}
