//! Builds `openapi.yaml`: what the handlers declare, with the headers and errors that the layers add to every route.

use axum::http::StatusCode;
use serde_json::{Map, Value, json};

use crate::server::routes;

const HEADING: &str = "# Generated from the handlers. To update it: UPDATE_OPENAPI=1 cargo test --lib openapi_yaml\n";
/// The errors of every route that needs a key, and the further ones of every route that takes a body.
const KEYED_ERRORS: [u16; 2] = [401, 500];
const BODY_ERRORS: [u16; 7] = [400, 413, 415, 422, 429, 503, 504];
const PAGE_HEADERS: [(&str, &str); 3] = [
    ("content-security-policy", "ContentSecurityPolicy"),
    ("x-content-type-options", "ContentTypeOptions"),
    ("cache-control", "CacheControl"),
];

fn parsed(yaml: &str) -> Value {
    yaml_serde::from_str(yaml).expect("a test reads the built-in files")
}

fn component(kind: &str, name: &str) -> Value {
    json!({"$ref": format!("#/components/{kind}/{name}")})
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn entries_mut(object: &mut Value) -> impl Iterator<Item = (&String, &mut Value)> {
    object.as_object_mut().into_iter().flatten()
}

/// From an entry of `errors.yaml`.
fn error_response(error: &Value) -> Value {
    let status = error["status"].as_u64().and_then(|status| StatusCode::from_u16(status as u16).ok());
    let mut headers = json!({"x-request-id": component("headers", "RequestId")});
    for (name, header) in entries(&error["headers"]) {
        headers[name] = component("headers", header.as_str().unwrap_or_default());
    }
    let mut examples = Map::new();
    for (code, detail) in entries(&error["codes"]) {
        let value = json!({
            "type": "about:blank",
            "title": status.and_then(|status| status.canonical_reason()),
            "status": error["status"],
            "code": code,
            "detail": detail,
            "request_id": "lesson-7",
        });
        examples.insert(code.clone(), json!({"value": value}));
    }
    let mut schema = component("schemas", "Error");
    schema["properties"] =
        json!({"status": {"const": error["status"]}, "code": {"enum": Vec::from_iter(examples.keys())}});
    let content = json!({"application/problem+json": {"schema": schema, "examples": examples}});
    json!({"description": error["description"], "headers": headers, "content": content})
}

/// A handler names only the status of an error. This adds those of its layers, and refers each to its response.
fn add_errors(operation: &mut Value, needs_key: bool, errors: &Value) {
    let has_body = operation.get("requestBody").is_some();
    for (name, error) in entries(errors) {
        let is_among = |statuses: &[u16]| statuses.iter().any(|status| error["status"] == *status);
        let (status, responses) = (error["status"].to_string(), &mut operation["responses"]);
        if responses.get(&status).is_some()
            || needs_key && is_among(&KEYED_ERRORS)
            || has_body && is_among(&BODY_ERRORS)
        {
            responses[&status] = component("responses", name);
        }
    }
}

fn add_headers(operation: &mut Value) {
    let deadline = operation.get("requestBody").map(|_| "Deadline");
    let mut parameters = operation["parameters"].as_array().cloned().unwrap_or_default();
    parameters
        .extend(["RequestId", "Traceparent"].into_iter().chain(deadline).map(|name| component("parameters", name)));
    operation["parameters"] = parameters.into();
    let is_page = operation["tags"][0] == "playground";
    for (name, header) in
        [("x-request-id", "RequestId")].into_iter().chain(PAGE_HEADERS.into_iter().filter(|_| is_page))
    {
        operation["responses"]["200"]["headers"][name] = component("headers", header);
    }
}

fn add_examples(operation: &mut Value, examples: &Value) {
    let own = &examples[operation["operationId"].as_str().unwrap_or_default()];
    for (name, pointer) in [("request", "/requestBody/content"), ("reply", "/responses/200/content")] {
        if let Some((examples, contents)) = own.get(name).zip(operation.pointer_mut(pointer)) {
            entries_mut(contents).for_each(|(_, content)| content["examples"] = examples.clone());
        }
    }
}

/// A flattened struct comes as `allOf`, but on the wire it is one object, and clients should see one.
fn flatten(schema: &mut Value) {
    let Some(Value::Array(parts)) = schema.as_object_mut().and_then(|schema| schema.shift_remove("allOf")) else {
        return;
    };
    let required = parts.iter().filter_map(|part| part["required"].as_array()).flatten();
    let properties = parts.iter().flat_map(|part| entries(&part["properties"]));
    schema["type"] = "object".into();
    schema["required"] = required.cloned().collect();
    schema["properties"] = properties.map(|(name, property)| (name.clone(), property.clone())).collect();
}

pub fn yaml() -> String {
    let (mut document, mut declared) = (parsed(include_str!("common.yaml")), json!(routes::declared()));
    let (errors, examples) = (parsed(include_str!("errors.yaml")), parsed(include_str!("examples.yaml")));
    for (path, item) in entries_mut(&mut declared["paths"]) {
        let needs_key = path.starts_with("/v1/");
        for (_, operation) in entries_mut(item) {
            add_errors(operation, needs_key, &errors);
            add_headers(operation);
            add_examples(operation, &examples);
            if !needs_key {
                operation["security"] = json!([]);
            }
        }
    }
    let mut schemas = declared["components"]["schemas"].take();
    entries_mut(&mut schemas).for_each(|(_, schema)| flatten(schema));
    // An alternative shares its fields with a solution, but is never declined, so these are never null.
    let alternative = &mut schemas["Alternative"]["properties"];
    alternative["engine"] = component("schemas", "Engine");
    alternative["infix"]["type"] = "string".into();
    alternative["latex"]["type"] = "string".into();

    document["info"]["version"] = env!("CARGO_PKG_VERSION").into();
    document["paths"] = declared["paths"].take();
    document["components"]["responses"] =
        entries(&errors).map(|(name, error)| (name.clone(), error_response(error))).collect();
    document["components"]["schemas"] = schemas;
    let text = yaml_serde::to_string(&document).expect("JSON can be written as YAML");
    // Readers of YAML 1.1 would take a bare y for true, and fail on a bare =.
    HEADING.to_owned() + &crate::compile(r"(?m)^( *(?:-|\w+:)) (y|=)$").replace_all(&text, "$1 '$2'")
}
