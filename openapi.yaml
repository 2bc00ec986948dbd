openapi: 3.1.0
info:
  title: showwork
  version: 0.1.0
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
    description: Explanations, marking and hints.
  - name: facts
    description: What this server knows and allows.
  - name: operations
    description: Probes, metrics and this document. They need no key.
  - name: playground
    description: A page for trying the API. It needs no key to load.

paths:
  /v1/solve:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
      - $ref: "#/components/parameters/Deadline"
    post:
      operationId: solve
      tags: [solving]
      summary: Solve one problem
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/SolveRequest"}
            examples:
              arithmetic:
                value:
                  problem: A van drives 55 km an hour for 4 hours. How far does it go?
              system:
                value:
                  problem: The sum of two numbers is 40. Their difference is 6. Find the two numbers.
                  engine: template
              options:
                value:
                  problem: 一本书有240页，小明看了全书的25%，他看了多少页？
                  language: en
                  min_confidence: 0.9
                  alternatives: 2
      responses:
        "200":
          description: A solution, a best guess or a refusal; see `status`.
          headers:
            x-request-id: {$ref: "#/components/headers/RequestId"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Solution"}
              examples:
                arithmetic: {$ref: "#/components/examples/Arithmetic"}
                system: {$ref: "#/components/examples/System"}
                declined: {$ref: "#/components/examples/Declined"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/QueueFull"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/NotReady"}
        "504": {$ref: "#/components/responses/DeadlinePassed"}

  /v1/solve/batch:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
      - $ref: "#/components/parameters/Deadline"
    post:
      operationId: solveBatch
      tags: [solving]
      summary: Solve several problems
      description: A bad item gets an error in its place and does not fail the rest. One deadline covers the whole batch.
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/BatchRequest"}
            examples:
              two:
                value:
                  problems:
                    - problem: A van drives 55 km an hour for 4 hours. How far does it go?
                    - problem: 一本书有240页，小明看了全书的25%，他看了多少页？
                      language: en
      responses:
        "200":
          description: One result for each problem, in the same order.
          headers:
            x-request-id: {$ref: "#/components/headers/RequestId"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/BatchResults"}
              examples:
                badItem:
                  value:
                    results:
                      - error:
                          type: about:blank
                          title: Unprocessable Entity
                          status: 422
                          code: empty_problem
                          detail: the problem is empty
                          request_id: lesson-7
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/QueueFull"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/NotReady"}
        "504": {$ref: "#/components/responses/DeadlinePassed"}

  /v1/explain:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
      - $ref: "#/components/parameters/Deadline"
    post:
      operationId: explain
      tags: [tutoring]
      summary: Give the steps and formulas of your own expression
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/ExplainRequest"}
            examples:
              arithmetic:
                value:
                  problem: A van drives 55 km an hour for 4 hours. How far does it go?
                  expression: 55 × 4
              system:
                value:
                  problem: The sum of two numbers is 40. Their difference is 6. Find the two numbers.
                  expression: x + y = 40; x - y = 6
                  language: zh
      responses:
        "200":
          description: >-
            The expression is taken as right, so the solution is `solved` with a confidence of 1. Equations without a
            single solution are `declined`.
          headers:
            x-request-id: {$ref: "#/components/headers/RequestId"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Solution"}
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/QueueFull"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/NotReady"}
        "504": {$ref: "#/components/responses/DeadlinePassed"}

  /v1/check:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
      - $ref: "#/components/parameters/Deadline"
    post:
      operationId: check
      tags: [tutoring]
      summary: Judge a pupil's answer or working
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/CheckRequest"}
            examples:
              answer:
                value:
                  problem: A van drives 55 km an hour for 4 hours. How far does it go?
                  answer: 220 km
              working:
                value:
                  problem: 3 boxes hold 14 pears each. Bo eats 5. How many are left?
                  working: [14 × 3 = 32, 32 - 5 = 27]
                  key: "37"
      responses:
        "200":
          description: The verdict.
          headers:
            x-request-id: {$ref: "#/components/headers/RequestId"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Judgement"}
              examples:
                working:
                  value:
                    verdict: incorrect
                    feedback: Look at line 1. There is a slip in the arithmetic. Work it out again.
                    first_wrong_line: 0
                    mistake: arithmetic_slip
                    language: en
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/QueueFull"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/NotReady"}
        "504": {$ref: "#/components/responses/DeadlinePassed"}

  /v1/hint:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
      - $ref: "#/components/parameters/Deadline"
    post:
      operationId: hint
      tags: [tutoring]
      summary: Give a hint that keeps the answer back
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/HintRequest"}
            examples:
              firstStep:
                value:
                  problem: A van drives 55 km an hour for 4 hours. How far does it go?
                  level: 3
      responses:
        "200":
          description: The hint, or why there is none.
          headers:
            x-request-id: {$ref: "#/components/headers/RequestId"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Hint"}
              examples:
                firstStep:
                  value:
                    status: solved
                    reason: null
                    level: 3
                    text: "Start here: distance = speed × time = 55 × 4 = ?"
                    language: en
        "400": {$ref: "#/components/responses/BadRequest"}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "413": {$ref: "#/components/responses/BodyTooLarge"}
        "415": {$ref: "#/components/responses/UnsupportedMediaType"}
        "422": {$ref: "#/components/responses/Unprocessable"}
        "429": {$ref: "#/components/responses/QueueFull"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/NotReady"}
        "504": {$ref: "#/components/responses/DeadlinePassed"}

  /v1/formulas:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
    get:
      operationId: formulas
      tags: [facts]
      summary: List the formulas that a step can name
      responses:
        "200":
          description: The whole catalogue.
          headers:
            x-request-id: {$ref: "#/components/headers/RequestId"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Catalogue"}
              examples:
                excerpt:
                  value:
                    formulas:
                      - id: travel.distance
                        intermwp_id: 83
                        operator: "*"
                        text: {zh: 路程 = 速度 × 时间, en: distance = speed × time}
        "401": {$ref: "#/components/responses/Unauthorized"}
        "500": {$ref: "#/components/responses/Internal"}

  /v1/info:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
    get:
      operationId: info
      tags: [facts]
      summary: Describe the release, the model and the limits
      responses:
        "200":
          description: What is in use now. A reload can change it.
          headers:
            x-request-id: {$ref: "#/components/headers/RequestId"}
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Info"}
              examples:
                cpu:
                  value:
                    version: 0.1.0
                    model: logic-79411259fc62
                    execution_provider: CPUExecutionProvider
                    engines: [logic, template]
                    threshold: 0.75
                    limits:
                      characters: 4000
                      tokens: 512
                      quantities: 48
                      digits: 30
                      alternatives: 5
                      working_lines: 40
                      body_bytes: 262144
                      batch_problems: 256
                      queue_length: 256
                      deadline_ms: 10000
                      threads: 2
        "401": {$ref: "#/components/responses/Unauthorized"}
        "500": {$ref: "#/components/responses/Internal"}
        "503": {$ref: "#/components/responses/NotReady"}

  /health/live:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
    get:
      operationId: live
      tags: [operations]
      summary: Liveness probe
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}

  /health/ready:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
    get:
      operationId: ready
      tags: [operations]
      summary: Readiness probe
      description: Ready from the end of the model's warm-up until SIGTERM. A full queue or a reload does not change it.
      security: []
      responses:
        "200": {$ref: "#/components/responses/Healthy"}
        "503": {$ref: "#/components/responses/NotReady"}

  /metrics:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
    get:
      operationId: metrics
      tags: [operations]
      summary: Prometheus metrics
      security: []
      responses:
        "200":
          description: Prometheus's text format, version 0.0.4. Every name starts with `showwork_`.
          headers:
            x-request-id: {$ref: "#/components/headers/RequestId"}
          content:
            text/plain:
              schema: {type: string}
              examples:
                excerpt:
                  value: |
                    # HELP showwork_ready 1 while the service takes requests.
                    # TYPE showwork_ready gauge
                    showwork_ready 1
        "500": {$ref: "#/components/responses/Internal"}

  /openapi.yaml:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
    get:
      operationId: specification
      tags: [operations]
      summary: This document
      security: []
      responses:
        "200":
          description: The document, as of this server's release.
          headers:
            x-request-id: {$ref: "#/components/headers/RequestId"}
          content:
            application/yaml: {}

  /:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
    get:
      operationId: playground
      tags: [playground]
      summary: The playground
      security: []
      responses:
        "200":
          description: The page.
          headers:
            x-request-id: {$ref: "#/components/headers/RequestId"}
            content-security-policy: {$ref: "#/components/headers/ContentSecurityPolicy"}
            x-content-type-options: {$ref: "#/components/headers/ContentTypeOptions"}
            cache-control: {$ref: "#/components/headers/CacheControl"}
          content:
            text/html: {}

  /playground/{name}:
    parameters:
      - $ref: "#/components/parameters/RequestId"
      - $ref: "#/components/parameters/Traceparent"
      - name: name
        in: path
        required: true
        description: The names are the page's own, and may change.
        schema: {type: string}
        example: style.css
    get:
      operationId: playgroundFile
      tags: [playground]
      summary: A script or style sheet of the playground
      security: []
      responses:
        "200":
          description: The file.
          headers:
            x-request-id: {$ref: "#/components/headers/RequestId"}
            content-security-policy: {$ref: "#/components/headers/ContentSecurityPolicy"}
            x-content-type-options: {$ref: "#/components/headers/ContentTypeOptions"}
            cache-control: {$ref: "#/components/headers/CacheControl"}
          content:
            text/css: {}
            text/javascript: {}
        "404": {$ref: "#/components/responses/NotFound"}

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
      description: A W3C trace context, which the request's log lines carry. A malformed one is ignored.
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
    ContentSecurityPolicy:
      description: The playground loads nothing from another origin.
      required: true
      schema: {type: string}
    ContentTypeOptions:
      required: true
      schema: {type: string, const: nosniff}
    CacheControl:
      required: true
      schema: {type: string, const: no-cache}

  responses:
    Healthy:
      description: The probe passed.
      headers:
        x-request-id: {$ref: "#/components/headers/RequestId"}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Health"}
          examples:
            ok:
              value: {status: ok}
    BadRequest:
      description: The body is not JSON, or not UTF-8.
      headers:
        x-request-id: {$ref: "#/components/headers/RequestId"}
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              status: {const: 400}
              code: {enum: [malformed_json, invalid_utf8]}
          examples:
            malformed_json:
              value:
                type: about:blank
                title: Bad Request
                status: 400
                code: malformed_json
                detail: EOF while parsing an object at line 1 column 1
                request_id: lesson-7
            invalid_utf8:
              value:
                type: about:blank
                title: Bad Request
                status: 400
                code: invalid_utf8
                detail: invalid utf-8 sequence of 1 bytes from index 13
                request_id: lesson-7
    Unauthorized:
      description: The server has keys, and the request holds none of them.
      headers:
        x-request-id: {$ref: "#/components/headers/RequestId"}
        www-authenticate:
          required: true
          schema: {type: string, const: Bearer}
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              status: {const: 401}
              code: {enum: [unauthorized]}
          examples:
            unauthorized:
              value:
                type: about:blank
                title: Unauthorized
                status: 401
                code: unauthorized
                detail: the API key is not known
                request_id: lesson-7
    NotFound:
      description: There is no such route or file.
      headers:
        x-request-id: {$ref: "#/components/headers/RequestId"}
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              status: {const: 404}
              code: {enum: [not_found]}
          examples:
            not_found:
              value:
                type: about:blank
                title: Not Found
                status: 404
                code: not_found
                detail: there is no such route
                request_id: lesson-7
    MethodNotAllowed:
      description: The route does not take that method.
      headers:
        x-request-id: {$ref: "#/components/headers/RequestId"}
        allow:
          description: The methods that it takes, separated by commas.
          required: true
          schema: {type: string}
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              status: {const: 405}
              code: {enum: [method_not_allowed]}
          examples:
            method_not_allowed:
              value:
                type: about:blank
                title: Method Not Allowed
                status: 405
                code: method_not_allowed
                detail: this route does not take that method
                request_id: lesson-7
    BodyTooLarge:
      description: The body is over `limits.body_bytes`.
      headers:
        x-request-id: {$ref: "#/components/headers/RequestId"}
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              status: {const: 413}
              code: {enum: [body_too_large]}
          examples:
            body_too_large:
              value:
                type: about:blank
                title: Payload Too Large
                status: 413
                code: body_too_large
                detail: the body is over 262144 bytes
                request_id: lesson-7
    UnsupportedMediaType:
      description: The body was not sent as `application/json`.
      headers:
        x-request-id: {$ref: "#/components/headers/RequestId"}
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              status: {const: 415}
              code: {enum: [unsupported_media_type]}
          examples:
            unsupported_media_type:
              value:
                type: about:blank
                title: Unsupported Media Type
                status: 415
                code: unsupported_media_type
                detail: "send the body with content-type: application/json"
                request_id: lesson-7
    Unprocessable:
      description: A field or `x-deadline-ms` is wrong, the problem is blank, or a limit is passed.
      headers:
        x-request-id: {$ref: "#/components/headers/RequestId"}
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              status: {const: 422}
              code: {enum: [invalid_field, empty_problem, over_limit]}
          examples:
            invalid_field:
              value:
                type: about:blank
                title: Unprocessable Entity
                status: 422
                code: invalid_field
                detail: "alternatives: must be from 0 to 5"
                request_id: lesson-7
            empty_problem:
              value:
                type: about:blank
                title: Unprocessable Entity
                status: 422
                code: empty_problem
                detail: the problem is empty
                request_id: lesson-7
            over_limit:
              value:
                type: about:blank
                title: Unprocessable Entity
                status: 422
                code: over_limit
                detail: the problem has 4001 characters; the limit is 4000
                request_id: lesson-7
    QueueFull:
      description: The queue is full, or too many batches are in progress. Nothing was worked on.
      headers:
        x-request-id: {$ref: "#/components/headers/RequestId"}
        retry-after: {$ref: "#/components/headers/RetryAfter"}
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              status: {const: 429}
              code: {enum: [queue_full]}
          examples:
            queue_full:
              value:
                type: about:blank
                title: Too Many Requests
                status: 429
                code: queue_full
                detail: the queue is full; try again shortly
                request_id: lesson-7
    Internal:
      description: A caught panic or a runtime failure. Any input that causes one is a bug.
      headers:
        x-request-id: {$ref: "#/components/headers/RequestId"}
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              status: {const: 500}
              code: {enum: [internal]}
          examples:
            internal:
              value:
                type: about:blank
                title: Internal Server Error
                status: 500
                code: internal
                detail: the server failed on this request; its log has the cause
                request_id: lesson-7
    NotReady:
      description: The model is still loading. From the readiness probe, it may also mean that the server is stopping.
      headers:
        x-request-id: {$ref: "#/components/headers/RequestId"}
        retry-after: {$ref: "#/components/headers/RetryAfter"}
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              status: {const: 503}
              code: {enum: [not_ready]}
          examples:
            not_ready:
              value:
                type: about:blank
                title: Service Unavailable
                status: 503
                code: not_ready
                detail: the model is still loading
                request_id: lesson-7
    DeadlinePassed:
      description: The deadline passed while the body was read, in the queue, or during the work.
      headers:
        x-request-id: {$ref: "#/components/headers/RequestId"}
      content:
        application/problem+json:
          schema:
            $ref: "#/components/schemas/Error"
            properties:
              status: {const: 504}
              code: {enum: [deadline_passed]}
          examples:
            deadline_passed:
              value:
                type: about:blank
                title: Gateway Timeout
                status: 504
                code: deadline_passed
                detail: the request was not read and answered within 10000 ms
                request_id: lesson-7

  schemas:
    Problem:
      description: >-
        A word problem in Chinese or English. A blank one gets `empty_problem`. `/v1/info` gives its limits in
        characters, tokens, quantities and digits.
      type: string
      minLength: 1
      maxLength: 4000
    EngineChoice:
      description: >-
        `auto` ranks the candidates of both engines together. `template` gets `invalid_field` unless `/v1/info` lists
        that engine.
      type: [string, "null"]
      enum: [auto, logic, template, null]
      default: auto
    LanguageChoice:
      description: The language of the reply. `auto` is the problem's own, or English if that is not supported.
      type: [string, "null"]
      enum: [auto, zh, en, null]
      default: auto
    MinConfidence:
      description: The confidence from which a problem is `solved`, in place of the `threshold` of `/v1/info`.
      type: [number, "null"]
      minimum: 0
      maximum: 1
    AlternativeCount:
      description: The most runners-up to give. Only a solution shows them.
      type: [integer, "null"]
      minimum: 0
      maximum: 5
      default: 0
    Level:
      description: >-
        1 is the quantities that matter, 2 the formulas, 3 the first step set up, and 4 the whole solution. Below 4,
        the answer is never presented as a result.
      type: integer
      minimum: 1
      maximum: 4

    SolveRequest:
      type: object
      additionalProperties: false
      required: [problem]
      properties:
        problem: {$ref: "#/components/schemas/Problem"}
        engine: {$ref: "#/components/schemas/EngineChoice"}
        language: {$ref: "#/components/schemas/LanguageChoice"}
        min_confidence: {$ref: "#/components/schemas/MinConfidence"}
        alternatives: {$ref: "#/components/schemas/AlternativeCount"}
    BatchRequest:
      type: object
      additionalProperties: false
      required: [problems]
      properties:
        problems:
          type: array
          maxItems: 256
          items: {$ref: "#/components/schemas/SolveRequest"}
    ExplainRequest:
      type: object
      additionalProperties: false
      required: [problem, expression]
      properties:
        problem: {$ref: "#/components/schemas/Problem"}
        expression:
          description: >-
            Infix arithmetic, or linear equations separated by `;`, over numbers or quantity ids (`N0`). One that cannot
            be worked out gets `invalid_field`.
          type: string
          minLength: 1
          maxLength: 4000
        language: {$ref: "#/components/schemas/LanguageChoice"}
    CheckRequest:
      description: It needs `answer`, `working` or both. With `key`, they may hold 4,000 characters in all.
      type: object
      additionalProperties: false
      required: [problem]
      anyOf:
        - required: [answer]
          properties:
            answer: {type: [string, number, array]}
        - required: [working]
          properties:
            working: {type: array, minItems: 1}
      properties:
        problem: {$ref: "#/components/schemas/Problem"}
        answer:
          description: The answer as the pupil typed it, or an array of answers in the order asked.
          type: [string, number, array, "null"]
          items: {type: [string, number]}
        working:
          description: The pupil's working, line by line.
          type: [array, "null"]
          maxItems: 40
          items: {type: string}
        key:
          description: >-
            The right answer, or an array of them in the order asked. Without it the problem is solved first, and the
            verdict is `cannot_judge` unless it is `solved`.
          type: [string, number, array, "null"]
          minItems: 1
          maxItems: 4
          items: {type: [string, number]}
        engine: {$ref: "#/components/schemas/EngineChoice"}
        language: {$ref: "#/components/schemas/LanguageChoice"}
        min_confidence: {$ref: "#/components/schemas/MinConfidence"}
        alternatives: {$ref: "#/components/schemas/AlternativeCount"}
    HintRequest:
      type: object
      additionalProperties: false
      required: [problem, level]
      properties:
        problem: {$ref: "#/components/schemas/Problem"}
        level: {$ref: "#/components/schemas/Level"}
        engine: {$ref: "#/components/schemas/EngineChoice"}
        language: {$ref: "#/components/schemas/LanguageChoice"}
        min_confidence: {$ref: "#/components/schemas/MinConfidence"}
        alternatives: {$ref: "#/components/schemas/AlternativeCount"}

    Status:
      description: >-
        `solved`: the confidence reaches the threshold. `uncertain`: a best guess, not to be shown to a child as the
        answer. `declined`: no answer.
      type: string
      enum: [solved, uncertain, declined]
    Reason:
      description: Why the problem is not `solved`; null if it is.
      type: [string, "null"]
      enum:
        - low_confidence
        - not_math
        - no_question
        - missing_information
        - needs_figure
        - unsupported_language
        - unsupported_task
        - no_solution
        - many_solutions
        - null
    Doubt:
      description: A way in which the text may have been misread.
      type: string
      enum: [ambiguous_number, unread_number, time_or_date, several_questions, unclear_question]
    Engine:
      type: string
      enum: [logic, template]
    Language:
      type: string
      enum: [zh, en]
    Operator:
      type: string
      enum: ["+", "-", "*", "/", "^"]
    Confidence:
      description: The estimated chance that the answer is right.
      type: number
      minimum: 0
      maximum: 1
    Exact:
      description: A whole number, or a fraction in lowest terms. A percentage is its ratio.
      type: string
      pattern: "^-?[0-9]+(/[0-9]+)?$"
      examples: ["220", "-7/3"]
    Offset:
      description: Counts Unicode scalar values in the problem as it was sent. An `end` is exclusive.
      type: integer
      minimum: 0
    Prefix:
      description: >-
        The expression in prefix order: `+ - * / ^`, quantity ids, constants as decimals, and for equations `=`, `;`
        (which joins two) and the unknowns `x y z w`. Plain arithmetic is a bare expression, never `= x …`.
      type: array
      items: {type: string}
    Answers:
      description: What the question asks for, in the order asked. With the doubt `unclear_question`, every value found.
      type: array
      items: {$ref: "#/components/schemas/Answer"}
    Unknowns:
      description: Every unknown of the equations. Empty for plain arithmetic.
      type: array
      items: {$ref: "#/components/schemas/Unknown"}
    Steps:
      description: One for each arithmetic operator, in evaluation order.
      type: array
      items: {$ref: "#/components/schemas/Step"}
    Solving:
      description: Only for equations. The elimination, and last the check by substitution.
      type: array
      minItems: 1
      items: {$ref: "#/components/schemas/SolvingStep"}
    Templates:
      description: Only from the template engine. The template used, and then the best of the others retrieved.
      type: array
      minItems: 1
      maxItems: 3
      items: {$ref: "#/components/schemas/RetrievedTemplate"}
    FormulaId:
      description: It never changes. `common_sense` is a step that needs no formula.
      type: string
    IntermwpId:
      description: The formula's number in InterMWP. It is 0 for `common_sense`, and null outside that inventory.
      type: [integer, "null"]
      minimum: 0

    Solution:
      description: >-
        A declined solution keeps every required field. Its confidence is 0, its lists are empty but for `doubts`, and
        `engine`, `infix`, `latex` and `answer_sentence` are null.
      type: object
      required:
        - status
        - reason
        - confidence
        - language
        - problem_language
        - model
        - quantities
        - engine
        - prefix
        - infix
        - latex
        - answers
        - unknowns
        - steps
        - answer_sentence
        - retrieved_formulas
        - alternatives
        - doubts
      properties:
        status: {$ref: "#/components/schemas/Status"}
        reason: {$ref: "#/components/schemas/Reason"}
        confidence: {$ref: "#/components/schemas/Confidence"}
        language:
          description: Of the explanation.
          $ref: "#/components/schemas/Language"
        problem_language:
          description: The language detected; null for one that is not supported.
          oneOf: [{$ref: "#/components/schemas/Language"}, {type: "null"}]
        model:
          description: The id of the bundle that answered.
          type: string
        quantities:
          description: The numbers read from the problem, in its order.
          type: array
          items: {$ref: "#/components/schemas/Quantity"}
        engine:
          description: The engine that found the expression. `/v1/explain` gives `logic`, which names the formulas.
          oneOf: [{$ref: "#/components/schemas/Engine"}, {type: "null"}]
        prefix: {$ref: "#/components/schemas/Prefix"}
        infix:
          description: The expression over the numbers, as a schoolbook prints it.
          type: [string, "null"]
        latex:
          description: The same in LaTeX, without delimiters.
          type: [string, "null"]
        answers: {$ref: "#/components/schemas/Answers"}
        unknowns: {$ref: "#/components/schemas/Unknowns"}
        steps: {$ref: "#/components/schemas/Steps"}
        solving: {$ref: "#/components/schemas/Solving"}
        templates: {$ref: "#/components/schemas/Templates"}
        answer_sentence:
          description: A closing sentence that states the answers.
          type: [string, "null"]
        retrieved_formulas:
          description: The formulas that prompted the model, best first.
          type: array
          items: {$ref: "#/components/schemas/RetrievedFormula"}
        alternatives:
          description: Runners-up with other answers. There may be fewer than were asked for.
          type: array
          maxItems: 5
          items: {$ref: "#/components/schemas/Alternative"}
        doubts:
          description: Any doubt halves the confidence, except on `/v1/explain`.
          type: array
          items: {$ref: "#/components/schemas/Doubt"}
    Alternative:
      description: Its fields mean what a solution's do.
      type: object
      required: [confidence, engine, prefix, infix, latex, answers, unknowns, steps]
      properties:
        confidence: {$ref: "#/components/schemas/Confidence"}
        engine: {$ref: "#/components/schemas/Engine"}
        prefix: {$ref: "#/components/schemas/Prefix"}
        infix: {type: string}
        latex: {type: string}
        answers: {$ref: "#/components/schemas/Answers"}
        unknowns: {$ref: "#/components/schemas/Unknowns"}
        steps: {$ref: "#/components/schemas/Steps"}
        solving: {$ref: "#/components/schemas/Solving"}
        templates: {$ref: "#/components/schemas/Templates"}
    Quantity:
      type: object
      required: [id, text, start, end, value, unit, used]
      properties:
        id: {type: string, pattern: "^N[0-9]+$"}
        text: {type: string, description: The number as it was written.}
        start: {$ref: "#/components/schemas/Offset"}
        end: {$ref: "#/components/schemas/Offset"}
        value: {$ref: "#/components/schemas/Exact"}
        unit: {type: [string, "null"]}
        used: {type: boolean, description: Whether `prefix` holds it.}
    Answer:
      type: object
      required: [label, exact, value, unrounded, unit, display]
      properties:
        label: {type: string, description: What the number stands for.}
        exact:
          description: In the unit asked for, so 3 for 3万元. Null for an irrational answer.
          oneOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]
        value: {type: number, description: The same as a floating-point number.}
        unrounded:
          description: The expression's value where the story or the question rounds it; null otherwise.
          type: [string, "null"]
        unit: {type: [string, "null"]}
        display: {type: string, description: "As a pupil would write it: `220 km`, `40%`."}
    Unknown:
      type: object
      required: [name, label, exact, value]
      properties:
        name: {type: string, enum: [x, "y", z, w]}
        label: {type: string, description: "What it stands for, in the problem's words; or else its name."}
        exact:
          oneOf: [{$ref: "#/components/schemas/Exact"}, {type: "null"}]
        value: {type: number}
    Step:
      type: object
      required: [node, operator, operands, result, unit, formula, text]
      properties:
        node: {type: integer, minimum: 0, description: The operator's index in `prefix`.}
        operator: {$ref: "#/components/schemas/Operator"}
        operands:
          description: Left and right, each written as a `result` is.
          type: array
          minItems: 2
          maxItems: 2
          items: {type: string}
        result:
          description: An exact number, a decimal if it is irrational, or an expression over an unknown (`2x`).
          type: string
        unit: {type: [string, "null"], description: "Of the result, where it follows from the text."}
        formula: {$ref: "#/components/schemas/FormulaName"}
        text: {type: string, description: The step in words and numbers.}
    SolvingStep:
      type: object
      required: [text, equations]
      properties:
        text: {type: string}
        equations:
          description: Every equation, as it stands after this step.
          type: array
          items: {type: string}
    FormulaName:
      type: object
      required: [id, intermwp_id, text]
      properties:
        id: {$ref: "#/components/schemas/FormulaId"}
        intermwp_id: {$ref: "#/components/schemas/IntermwpId"}
        text: {type: string}
    RetrievedFormula:
      type: object
      required: [id, intermwp_id, text, score]
      properties:
        id: {$ref: "#/components/schemas/FormulaId"}
        intermwp_id: {$ref: "#/components/schemas/IntermwpId"}
        text: {type: string}
        score: {type: number, minimum: 0, maximum: 1}
    RetrievedTemplate:
      type: object
      required: [template, score, matches]
      properties:
        template: {type: string, description: "Its equations, with slots in place of numbers."}
        score: {type: number, minimum: 0, maximum: 1, description: Its probability among the templates retrieved.}
        matches:
          type: array
          items: {$ref: "#/components/schemas/PhraseMatch"}
    PhraseMatch:
      description: A phrase of the problem that matched a fragment of the template.
      type: object
      required: [fragment, start, end]
      properties:
        fragment: {type: string}
        start: {$ref: "#/components/schemas/Offset"}
        end: {$ref: "#/components/schemas/Offset"}
    BatchResults:
      type: object
      required: [results]
      properties:
        results:
          type: array
          items:
            oneOf: [{$ref: "#/components/schemas/Solution"}, {$ref: "#/components/schemas/BatchFailure"}]
    BatchFailure:
      description: The error that this item would have got from `/v1/solve`.
      type: object
      required: [error]
      properties:
        error: {$ref: "#/components/schemas/Error"}

    Verdict:
      type: string
      enum: [correct, incorrect, wrong_form, wrong_unit, unreadable, cannot_judge]
    Mistake:
      description: An `arithmetic_slip` is certain and the others are likely. Null if none was found.
      type: [string, "null"]
      enum:
        - arithmetic_slip
        - swapped_operands
        - wrong_operation
        - missed_last_step
        - missed_unit_conversion
        - unneeded_number
        - null
    Judgement:
      type: object
      required: [verdict, feedback, first_wrong_line, mistake, language]
      properties:
        verdict: {$ref: "#/components/schemas/Verdict"}
        feedback: {type: string, description: For the pupil.}
        first_wrong_line:
          description: An index into `working`, from 0. Null if no line is known to be wrong.
          type: [integer, "null"]
          minimum: 0
        mistake: {$ref: "#/components/schemas/Mistake"}
        language: {$ref: "#/components/schemas/Language"}
    Hint:
      type: object
      required: [status, reason, level, text, language]
      properties:
        status: {$ref: "#/components/schemas/Status"}
        reason: {$ref: "#/components/schemas/Reason"}
        level: {$ref: "#/components/schemas/Level"}
        text: {type: string, description: "Unless the problem is `solved`, it only says why there is no hint."}
        language: {$ref: "#/components/schemas/Language"}

    Catalogue:
      type: object
      required: [formulas]
      properties:
        formulas:
          type: array
          items: {$ref: "#/components/schemas/Formula"}
    Formula:
      type: object
      required: [id, intermwp_id, operator, text]
      properties:
        id: {$ref: "#/components/schemas/FormulaId"}
        intermwp_id: {$ref: "#/components/schemas/IntermwpId"}
        operator:
          description: Null for `common_sense`, which fits any.
          oneOf: [{$ref: "#/components/schemas/Operator"}, {type: "null"}]
        text: {$ref: "#/components/schemas/Bilingual"}
    Bilingual:
      type: object
      required: [zh, en]
      properties:
        zh: {type: string}
        en: {type: string}
    Info:
      type: object
      required: [version, model, execution_provider, engines, threshold, limits]
      properties:
        version: {type: string, description: The release of showwork.}
        model: {type: string, description: The bundle's id.}
        execution_provider:
          description: ONNX Runtime's provider that is in use, whatever was asked for.
          type: string
          enum: [CPUExecutionProvider, CUDAExecutionProvider]
        engines:
          type: array
          items: {$ref: "#/components/schemas/Engine"}
        threshold: {type: number, minimum: 0, maximum: 1, description: The default `min_confidence`.}
        limits: {$ref: "#/components/schemas/Limits"}
    Limits:
      type: object
      required:
        - characters
        - tokens
        - quantities
        - digits
        - alternatives
        - working_lines
        - body_bytes
        - batch_problems
        - queue_length
        - deadline_ms
        - threads
      properties:
        characters: {type: integer, description: "In a problem, an expression, or a check's answer, working and key."}
        tokens: {type: integer, description: "In a problem, as the bundle's tokenizer counts them."}
        quantities: {type: integer, description: Numbers in a problem.}
        digits: {type: integer, description: In one number.}
        alternatives: {type: integer, description: Runners-up that may be asked for.}
        working_lines: {type: integer, description: Lines of working in a check.}
        body_bytes: {type: integer, description: In a request's body.}
        batch_problems: {type: integer, description: Problems in a batch.}
        queue_length: {type: integer, description: Requests that may wait for a solver.}
        deadline_ms: {type: integer, description: Time to read a request's body and answer it.}
        threads: {type: integer, description: Problems solved at once.}
    Health:
      type: object
      required: [status]
      properties:
        status: {type: string, const: ok}

    Code:
      description: The kind of error. Branch on this, and not on `detail`.
      type: string
      enum:
        - malformed_json
        - invalid_utf8
        - unauthorized
        - not_found
        - method_not_allowed
        - body_too_large
        - unsupported_media_type
        - invalid_field
        - empty_problem
        - over_limit
        - queue_full
        - internal
        - not_ready
        - deadline_passed
    Error:
      description: Problem details, as in RFC 9457.
      type: object
      required: [type, title, status, code, detail, request_id]
      properties:
        type: {type: string, const: "about:blank"}
        title: {type: string, description: The HTTP status in words.}
        status: {type: integer, minimum: 400, maximum: 599}
        code: {$ref: "#/components/schemas/Code"}
        detail: {type: string, description: "The cause, for a person to read. It may quote the request."}
        request_id: {type: string, description: The reply's `x-request-id`.}

  examples:
    Arithmetic:
      summary: Solved by the logic engine, with `retrieved_formulas` shortened
      value:
        status: solved
        reason: null
        confidence: 0.98
        language: en
        problem_language: en
        model: logic-79411259fc62
        quantities:
          - {id: N0, text: "55", start: 13, end: 15, value: "55", unit: km, used: true}
          - {id: N1, text: "4", start: 31, end: 32, value: "4", unit: hours, used: true}
        engine: logic
        prefix: ["*", N0, N1]
        infix: 55 × 4
        latex: 55 \times 4
        answers:
          - {label: distance, exact: "220", value: 220.0, unrounded: null, unit: km, display: 220 km}
        unknowns: []
        steps:
          - node: 0
            operator: "*"
            operands: ["55", "4"]
            result: "220"
            unit: km
            formula: {id: travel.distance, intermwp_id: 83, text: distance = speed × time}
            text: distance = speed × time = 55 × 4 = 220
        answer_sentence: The answer is 220 km.
        retrieved_formulas:
          - {id: travel.distance, intermwp_id: 83, text: distance = speed × time, score: 0.93}
        alternatives: []
        doubts: []
    System:
      summary: A best guess from the template engine, with the retrieved lists shortened
      value:
        status: uncertain
        reason: low_confidence
        confidence: 0.78
        language: en
        problem_language: en
        model: logic-79411259fc62
        quantities:
          - {id: N0, text: two, start: 11, end: 14, value: "2", unit: numbers, used: false}
          - {id: N1, text: "40", start: 26, end: 28, value: "40", unit: null, used: true}
          - {id: N2, text: "6", start: 50, end: 51, value: "6", unit: null, used: true}
          - {id: N3, text: two, start: 62, end: 65, value: "2", unit: numbers, used: false}
        engine: template
        prefix: [";", "=", "+", x, "y", N1, "=", "-", x, "y", N2]
        infix: x + y = 40; x - y = 6
        latex: x + y = 40,\quad x - y = 6
        answers:
          - {label: x, exact: "23", value: 23.0, unrounded: null, unit: null, display: "23"}
          - {label: "y", exact: "17", value: 17.0, unrounded: null, unit: null, display: "17"}
        unknowns:
          - {name: x, label: x, exact: "23", value: 23.0}
          - {name: "y", label: "y", exact: "17", value: 17.0}
        steps:
          - node: 2
            operator: "+"
            operands: [x, "y"]
            result: x + y
            unit: null
            formula: {id: common_sense, intermwp_id: 0, text: common-sense step}
            text: x + y
          - node: 7
            operator: "-"
            operands: [x, "y"]
            result: x - y
            unit: null
            formula: {id: common_sense, intermwp_id: 0, text: common-sense step}
            text: x - y
        solving:
          - text: "Simplify, with the unknowns on the left: x + y = 40; x - y = 6"
            equations: [x + y = 40, x - y = 6]
          - text: "Subtract equation (1) from equation (2) to remove x: -2y = -34"
            equations: [x + y = 40, -2y = -34]
          - text: "Divide both sides of equation (2) by (-2): y = 17"
            equations: [x + y = 40, y = 17]
          - text: "Subtract equation (2) from equation (1) to remove y: x = 23"
            equations: [x = 23, y = 17]
          - text: "Check by putting in x = 23, y = 17: 23 + 17 = 40; 23 - 17 = 6"
            equations: [23 + 17 = 40, 23 - 17 = 6]
        templates:
          - template: x + y = n1; x - y = n2
            score: 0.9639
            matches:
              - {fragment: x + y = n1, start: 23, end: 49}
              - {fragment: x - y = n2, start: 30, end: 52}
        answer_sentence: The answer may be x = 23, y = 17, but that is not certain.
        retrieved_formulas:
          - {id: average.sum, intermwp_id: null, text: sum = average × number of values, score: 0.0039}
        alternatives: []
        doubts: []
    Declined:
      summary: A problem in another language
      value:
        status: declined
        reason: unsupported_language
        confidence: 0.0
        language: en
        problem_language: null
        model: logic-79411259fc62
        quantities: []
        engine: null
        prefix: []
        infix: null
        latex: null
        answers: []
        unknowns: []
        steps: []
        answer_sentence: null
        retrieved_formulas: []
        alternatives: []
        doubts: []
