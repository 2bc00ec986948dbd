# The parts of openapi.yaml that no handler declares.
openapi: 3.1.0
info:
  title: showwork
  summary: Solves maths word problems in Chinese and English, and names the formula behind every step.
  description: |
    **Later releases add reply fields and enum values.** Ignore a field that you do not know, and have a fallback for
    an enum value that you do not know. Nothing is renamed or removed.

    A request's body is a JSON object in UTF-8, of at most 262,144 bytes. A field that the route does not know is an
    error, and `null` counts as absent. No text is ever truncated: past a limit, the request is refused.

    Errors are RFC 9457 problem details. Besides those listed under each route, an unknown path gets the response
    `NotFound`, and a known path with another method gets `MethodNotAllowed`. Every `GET` route also takes `HEAD`.

    A reply of about 2 KiB or more is compressed for a client that sends `accept-encoding: gzip`.
servers:
  - url: /
security:
  - {}
  - key: []
tags:
  - name: solving
    description: Solutions, with their steps and formulas.
  - name: tutoring
    description: Explanations, marking, hints and practice.
  - name: facts
    description: What this server knows and allows.
  - name: operations
    description: Probes, metrics and this document. They need no key.
  - name: playground
    description: Pages for trying the API. They need no key to load.

paths: {}

components:
  securitySchemes:
    key:
      type: http
      scheme: bearer
      description: Needed on `/v1` if the server was started with keys, and ignored otherwise.

  parameters:
    RequestId:
      name: x-request-id
      in: header
      description: Your own id for the request. The reply and the log repeat it.
      schema: {type: string}
      example: lesson-7
    Traceparent:
      name: traceparent
      in: header
      description: >-
        A W3C trace context, which the request's log lines carry. A malformed one is ignored, as are `tracestate` and
        `baggage`.
      schema: {type: string}
      example: 00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01
    Deadline:
      name: x-deadline-ms
      in: header
      description: >-
        Milliseconds from the arrival of the headers, after which the request gets 504. It can shorten the server's
        deadline (`limits.deadline_ms`), but not extend it.
      schema: {type: integer, minimum: 1}
      example: 5000

  headers:
    RequestId:
      description: The id that the request had, or else a new UUID.
      required: true
      schema: {type: string}
    RetryAfter:
      description: Seconds to wait before trying again.
      required: true
      schema: {type: integer, minimum: 1}
    WwwAuthenticate:
      required: true
      schema: {type: string, const: Bearer}
    Allow:
      description: The methods that the route takes, separated by commas.
      required: true
      schema: {type: string}
    ContentSecurityPolicy:
      description: The page loads nothing from another origin.
      required: true
      schema: {type: string}
    ContentTypeOptions:
      required: true
      schema: {type: string, const: nosniff}
    CacheControl:
      required: true
      schema: {type: string, const: no-cache}
