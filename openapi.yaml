# Generated from the handlers. To update it: UPDATE_OPENAPI=1 cargo test --lib openapi_yaml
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
  version: 0.1.0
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
paths:
  /v1/solve:
    post:
      tags:
      - solving
      summary: Solve one problem
      operationId: solve
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SolveRequest'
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
        required: true
      responses:
        '200':
          description: A solution, a best guess or a refusal; see `status`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Solution'
              examples:
                arithmetic:
                  summary: Solved by the logic engine, with `retrieved_formulas` shortened
                  value:
                    status: solved
                    reason: null
                    confidence: 0.98
                    language: en
                    problem_language: en
                    model: logic-79411259fc62
                    quantities:
                    - id: N0
                      text: '55'
                      start: 13
                      end: 15
                      value: '55'
                      unit: km
                      used: true
                    - id: N1
                      text: '4'
                      start: 31
                      end: 32
                      value: '4'
                      unit: hours
                      used: true
                    engine: logic
                    prefix:
                    - '*'
                    - N0
                    - N1
                    infix: 55 × 4
                    latex: 55 \times 4
                    answers:
                    - label: distance
                      kind: number
                      text: null
                      exact: '220'
                      value: 220.0
                      unrounded: null
                      unit: km
                      display: 220 km
                    unknowns: []
                    steps:
                    - node: 0
                      operator: '*'
                      operands:
                      - '55'
                      - '4'
                      result: '220'
                      unit: km
                      formula:
                        id: travel.distance
                        intermwp_id: 83
                        text: distance = speed × time
                      text: How far does it go? Distance = speed × time = 55 × 4 = 220 km
                      label: How far does it go?
                      aside: false
                    answer_sentence: The answer is 220 km.
                    retrieved_formulas:
                    - id: travel.distance
                      intermwp_id: 83
                      text: distance = speed × time
                      score: 0.93
                    alternatives: []
                    doubts: []
                system:
                  summary: A best guess from the template engine, with the retrieved lists shortened
                  value:
                    status: uncertain
                    reason: low_confidence
                    confidence: 0.78
                    language: en
                    problem_language: en
                    model: logic-79411259fc62
                    quantities:
                    - id: N0
                      text: two
                      start: 11
                      end: 14
                      value: '2'
                      unit: numbers
                      used: false
                    - id: N1
                      text: '40'
                      start: 26
                      end: 28
                      value: '40'
                      unit: null
                      used: true
                    - id: N2
                      text: '6'
                      start: 50
                      end: 51
                      value: '6'
                      unit: null
                      used: true
                    - id: N3
                      text: two
                      start: 62
                      end: 65
                      value: '2'
                      unit: numbers
                      used: false
                    engine: template
                    prefix:
                    - ;
                    - '='
                    - +
                    - x
                    - 'y'
                    - N1
                    - '='
                    - '-'
                    - x
                    - 'y'
                    - N2
                    infix: x + y = 40; x - y = 6
                    latex: x + y = 40,\quad x - y = 6
                    answers:
                    - label: x
                      kind: number
                      text: null
                      exact: '23'
                      value: 23.0
                      unrounded: null
                      unit: null
                      display: '23'
                    - label: y
                      kind: number
                      text: null
                      exact: '17'
                      value: 17.0
                      unrounded: null
                      unit: null
                      display: '17'
                    unknowns:
                    - name: x
                      label: x
                      exact: '23'
                      value: 23.0
                    - name: y
                      label: 'y'
                      exact: '17'
                      value: 17.0
                    steps:
                    - node: 2
                      operator: +
                      operands:
                      - x
                      - 'y'
                      result: x + y
                      unit: null
                      formula:
                        id: common_sense
                        intermwp_id: 0
                        text: common-sense step
                      text: 'In (1), x and y together: x + y'
                      label: in (1), x and y together
                      aside: true
                    - node: 7
                      operator: '-'
                      operands:
                      - x
                      - 'y'
                      result: x - y
                      unit: null
                      formula:
                        id: common_sense
                        intermwp_id: 0
                        text: common-sense step
                      text: 'In (2), x minus y: x - y'
                      label: in (2), x minus y
                      aside: true
                    solving:
                    - text: 'Simplify, with the unknowns on the left: x + y = 40; x - y = 6'
                      equations:
                      - x + y = 40
                      - x - y = 6
                    - text: 'Subtract equation (1) from equation (2) to remove x: -2y = -34'
                      equations:
                      - x + y = 40
                      - -2y = -34
                    - text: 'Divide both sides of equation (2) by (-2): y = 17'
                      equations:
                      - x + y = 40
                      - y = 17
                    - text: 'Subtract equation (2) from equation (1) to remove y: x = 23'
                      equations:
                      - x = 23
                      - y = 17
                    - text: 'Check by putting in x = 23, y = 17: 23 + 17 = 40; 23 - 17 = 6'
                      equations:
                      - 23 + 17 = 40
                      - 23 - 17 = 6
                    templates:
                    - template: x + y = n1; x - y = n2
                      score: 0.9639
                      matches:
                      - fragment: x + y = n1
                        start: 23
                        end: 49
                      - fragment: x - y = n2
                        start: 30
                        end: 52
                    answer_sentence: The answer may be x = 23, y = 17, but that is not certain.
                    retrieved_formulas:
                    - id: average.sum
                      intermwp_id: null
                      text: sum = average × number of values
                      score: 0.0039
                    alternatives: []
                    doubts: []
                declined:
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
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '429':
          $ref: '#/components/responses/QueueFull'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/NotReady'
        '504':
          $ref: '#/components/responses/DeadlinePassed'
      parameters:
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
      - $ref: '#/components/parameters/Deadline'
  /v1/solve/batch:
    post:
      tags:
      - solving
      summary: Solve several problems
      description: A bad item gets an error in its place and does not fail the rest. One deadline covers the whole batch.
      operationId: solveBatch
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BatchRequest'
            examples:
              two:
                value:
                  problems:
                  - problem: A van drives 55 km an hour for 4 hours. How far does it go?
                  - problem: 一本书有240页，小明看了全书的25%，他看了多少页？
                    language: en
        required: true
      responses:
        '200':
          description: One result for each problem, in the same order.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BatchResults'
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
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '429':
          $ref: '#/components/responses/QueueFull'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/NotReady'
        '504':
          $ref: '#/components/responses/DeadlinePassed'
      parameters:
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
      - $ref: '#/components/parameters/Deadline'
  /v1/explain:
    post:
      tags:
      - tutoring
      summary: Give the steps and formulas of your own expression
      operationId: explain
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExplainRequest'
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
        required: true
      responses:
        '200':
          description: The expression is taken as right, so the solution is `solved` with a confidence of 1. Equations without a single solution are `declined`.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Solution'
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '429':
          $ref: '#/components/responses/QueueFull'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/NotReady'
        '504':
          $ref: '#/components/responses/DeadlinePassed'
      parameters:
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
      - $ref: '#/components/parameters/Deadline'
  /v1/check:
    post:
      tags:
      - tutoring
      summary: Judge a pupil's answer or working
      operationId: check
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CheckRequest'
            examples:
              answer:
                value:
                  problem: A van drives 55 km an hour for 4 hours. How far does it go?
                  answer: 220 km
              working:
                value:
                  problem: 3 boxes hold 14 pears each. Bo eats 5. How many are left?
                  working:
                  - 14 × 3 = 32
                  - 32 - 5 = 27
                  key: '37'
        required: true
      responses:
        '200':
          description: The verdict.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Judgement'
              examples:
                working:
                  value:
                    verdict: incorrect
                    feedback: Look at line 1. There is a slip in the arithmetic. Work it out again.
                    first_wrong_line: 0
                    mistake: arithmetic_slip
                    language: en
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '429':
          $ref: '#/components/responses/QueueFull'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/NotReady'
        '504':
          $ref: '#/components/responses/DeadlinePassed'
      parameters:
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
      - $ref: '#/components/parameters/Deadline'
  /v1/hint:
    post:
      tags:
      - tutoring
      summary: Give a hint that keeps the answer back
      operationId: hint
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/HintRequest'
            examples:
              firstStep:
                value:
                  problem: A van drives 55 km an hour for 4 hours. How far does it go?
                  level: 3
        required: true
      responses:
        '200':
          description: The hint, or why there is none.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Hint'
              examples:
                firstStep:
                  value:
                    status: solved
                    reason: null
                    level: 3
                    text: Start here. How far does it go? Distance = speed × time = 55 × 4 = ?
                    language: en
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '429':
          $ref: '#/components/responses/QueueFull'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/NotReady'
        '504':
          $ref: '#/components/responses/DeadlinePassed'
      parameters:
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
      - $ref: '#/components/parameters/Deadline'
  /v1/practice:
    post:
      tags:
      - tutoring
      summary: Give the same story with other numbers
      operationId: practice
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PracticeRequest'
            examples:
              one:
                value:
                  problem: A van drives 55 km an hour for 4 hours. How far does it go?
                  count: 1
                  seed: 1
        required: true
      responses:
        '200':
          description: The problems, each with its answers.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Practice'
              examples:
                one:
                  value:
                    status: solved
                    reason: null
                    problems:
                    - problem: A van drives 100 km an hour for 6 hours. How far does it go?
                      answers:
                      - label: distance
                        kind: number
                        text: null
                        exact: '600'
                        value: 600.0
                        unrounded: null
                        unit: km
                        display: 600 km
                      infix: 100 × 6
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
        '400':
          $ref: '#/components/responses/BadRequest'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/BodyTooLarge'
        '415':
          $ref: '#/components/responses/UnsupportedMediaType'
        '422':
          $ref: '#/components/responses/Unprocessable'
        '429':
          $ref: '#/components/responses/QueueFull'
        '500':
          $ref: '#/components/responses/Internal'
        '503':
          $ref: '#/components/responses/NotReady'
        '504':
          $ref: '#/components/responses/DeadlinePassed'
      parameters:
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
      - $ref: '#/components/parameters/Deadline'
  /v1/formulas:
    get:
      tags:
      - facts
      summary: List the formulas that a step can name
      operationId: formulas
      responses:
        '200':
          description: The whole catalogue.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Catalogue'
              examples:
                excerpt:
                  value:
                    formulas:
                    - id: travel.distance
                      intermwp_id: 83
                      operator: '*'
                      text:
                        zh: 路程 = 速度 × 时间
                        en: distance = speed × time
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '500':
          $ref: '#/components/responses/Internal'
      parameters:
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
  /v1/info:
    get:
      tags:
      - facts
      summary: Describe the release, the model and the limits
      operationId: info
      responses:
        '200':
          description: What is in use now. A reload can change it.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Info'
              examples:
                cpu:
                  value:
                    version: 0.1.0
                    model: logic-79411259fc62
                    execution_provider: CPUExecutionProvider
                    engines:
                    - direct
                    - logic
                    - template
                    threshold: 0.75
                    limits:
                      characters: 4000
                      tokens: 512
                      quantities: 48
                      questions: 12
                      digits: 30
                      alternatives: 5
                      working_lines: 40
                      body_bytes: 262144
                      batch_problems: 256
                      queue_length: 256
                      deadline_ms: 10000
                      threads: 2
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
        '503':
          $ref: '#/components/responses/NotReady'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '500':
          $ref: '#/components/responses/Internal'
      parameters:
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
  /health/live:
    get:
      tags:
      - operations
      summary: Liveness probe
      description: It fails only when the model no longer runs, as after a fatal CUDA error. Restart the process then.
      operationId: live
      responses:
        '200':
          description: The probe passed.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
        '503':
          $ref: '#/components/responses/NotReady'
      parameters:
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
      security: []
  /health/ready:
    get:
      tags:
      - operations
      summary: Readiness probe
      description: |-
        Ready from the end of the model's warm-up until SIGTERM, as long as it is live. A full queue or a reload does not
        change it.
      operationId: ready
      responses:
        '200':
          description: The probe passed.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
        '503':
          $ref: '#/components/responses/NotReady'
      parameters:
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
      security: []
  /metrics:
    get:
      tags:
      - operations
      summary: Prometheus metrics
      operationId: metrics
      responses:
        '200':
          description: Prometheus's text format, version 0.0.4. Every name starts with `showwork_`.
          content:
            text/plain:
              schema:
                type: string
              examples:
                excerpt:
                  value: |
                    # HELP showwork_ready 1 while the service takes requests.
                    # TYPE showwork_ready gauge
                    showwork_ready 1
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
        '500':
          $ref: '#/components/responses/Internal'
      parameters:
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
      security: []
  /openapi.yaml:
    get:
      tags:
      - operations
      summary: This document
      operationId: specification
      responses:
        '200':
          description: The document, as of this server's release.
          content:
            application/yaml: {}
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
      parameters:
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
      security: []
  /docs:
    get:
      tags:
      - playground
      summary: This reference, as a page
      operationId: reference
      responses:
        '200':
          description: The page.
          content:
            text/html: {}
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
            content-security-policy:
              $ref: '#/components/headers/ContentSecurityPolicy'
            x-content-type-options:
              $ref: '#/components/headers/ContentTypeOptions'
            cache-control:
              $ref: '#/components/headers/CacheControl'
      parameters:
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
      security: []
  /docs/{name}:
    get:
      tags:
      - playground
      summary: A script or style sheet of the reference
      operationId: referenceFile
      parameters:
      - name: name
        in: path
        description: The names are the page's own, and may change.
        required: true
        schema:
          type: string
        example: start.js
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
      responses:
        '200':
          description: The file.
          content:
            text/css: {}
            text/javascript: {}
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
            content-security-policy:
              $ref: '#/components/headers/ContentSecurityPolicy'
            x-content-type-options:
              $ref: '#/components/headers/ContentTypeOptions'
            cache-control:
              $ref: '#/components/headers/CacheControl'
        '404':
          $ref: '#/components/responses/NotFound'
      security: []
  /:
    get:
      tags:
      - playground
      summary: The playground
      operationId: playground
      responses:
        '200':
          description: The page.
          content:
            text/html: {}
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
            content-security-policy:
              $ref: '#/components/headers/ContentSecurityPolicy'
            x-content-type-options:
              $ref: '#/components/headers/ContentTypeOptions'
            cache-control:
              $ref: '#/components/headers/CacheControl'
      parameters:
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
      security: []
  /playground/{name}:
    get:
      tags:
      - playground
      summary: A script or style sheet of the playground
      operationId: playgroundFile
      parameters:
      - name: name
        in: path
        description: The names are the page's own, and may change.
        required: true
        schema:
          type: string
        example: style.css
      - $ref: '#/components/parameters/RequestId'
      - $ref: '#/components/parameters/Traceparent'
      responses:
        '200':
          description: The file.
          content:
            text/css: {}
            text/javascript: {}
          headers:
            x-request-id:
              $ref: '#/components/headers/RequestId'
            content-security-policy:
              $ref: '#/components/headers/ContentSecurityPolicy'
            x-content-type-options:
              $ref: '#/components/headers/ContentTypeOptions'
            cache-control:
              $ref: '#/components/headers/CacheControl'
        '404':
          $ref: '#/components/responses/NotFound'
      security: []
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
      schema:
        type: string
      example: lesson-7
    Traceparent:
      name: traceparent
      in: header
      description: A W3C trace context, which the request's log lines carry. A malformed one is ignored, as are `tracestate` and `baggage`.
      schema:
        type: string
      example: 00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01
    Deadline:
      name: x-deadline-ms
      in: header
      description: Milliseconds from the arrival of the headers, after which the request gets 504. It can shorten the server's deadline (`limits.deadline_ms`), but not extend it.
      schema:
        type: integer
        minimum: 1
      example: 5000
  headers:
    RequestId:
      description: The id that the request had, or else a new UUID.
      required: true
      schema:
        type: string
    RetryAfter:
      description: Seconds to wait before trying again.
      required: true
      schema:
        type: integer
        minimum: 1
    WwwAuthenticate:
      required: true
      schema:
        type: string
        const: Bearer
    Allow:
      description: The methods that the route takes, separated by commas.
      required: true
      schema:
        type: string
    ContentSecurityPolicy:
      description: The page loads nothing from another origin.
      required: true
      schema:
        type: string
    ContentTypeOptions:
      required: true
      schema:
        type: string
        const: nosniff
    CacheControl:
      required: true
      schema:
        type: string
        const: no-cache
  responses:
    BadRequest:
      description: The body is not JSON, or not UTF-8.
      headers:
        x-request-id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
            properties:
              status:
                const: 400
              code:
                enum:
                - malformed_json
                - invalid_utf8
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
        x-request-id:
          $ref: '#/components/headers/RequestId'
        www-authenticate:
          $ref: '#/components/headers/WwwAuthenticate'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
            properties:
              status:
                const: 401
              code:
                enum:
                - unauthorized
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
        x-request-id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
            properties:
              status:
                const: 404
              code:
                enum:
                - not_found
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
        x-request-id:
          $ref: '#/components/headers/RequestId'
        allow:
          $ref: '#/components/headers/Allow'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
            properties:
              status:
                const: 405
              code:
                enum:
                - method_not_allowed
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
        x-request-id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
            properties:
              status:
                const: 413
              code:
                enum:
                - body_too_large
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
        x-request-id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
            properties:
              status:
                const: 415
              code:
                enum:
                - unsupported_media_type
          examples:
            unsupported_media_type:
              value:
                type: about:blank
                title: Unsupported Media Type
                status: 415
                code: unsupported_media_type
                detail: 'send the body with content-type: application/json'
                request_id: lesson-7
    Unprocessable:
      description: A field or `x-deadline-ms` is wrong, the problem is blank, or a limit is passed.
      headers:
        x-request-id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
            properties:
              status:
                const: 422
              code:
                enum:
                - invalid_field
                - empty_problem
                - over_limit
          examples:
            invalid_field:
              value:
                type: about:blank
                title: Unprocessable Entity
                status: 422
                code: invalid_field
                detail: 'alternatives: must be from 0 to 5'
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
        x-request-id:
          $ref: '#/components/headers/RequestId'
        retry-after:
          $ref: '#/components/headers/RetryAfter'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
            properties:
              status:
                const: 429
              code:
                enum:
                - queue_full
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
        x-request-id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
            properties:
              status:
                const: 500
              code:
                enum:
                - internal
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
      description: The model is still loading. From a probe, it may also mean that the server is stopping, or that the model no longer runs on its device.
      headers:
        x-request-id:
          $ref: '#/components/headers/RequestId'
        retry-after:
          $ref: '#/components/headers/RetryAfter'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
            properties:
              status:
                const: 503
              code:
                enum:
                - not_ready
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
        x-request-id:
          $ref: '#/components/headers/RequestId'
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Error'
            properties:
              status:
                const: 504
              code:
                enum:
                - deadline_passed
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
    Alternative:
      description: Its fields mean what a solution's do.
      type: object
      required:
      - engine
      - prefix
      - infix
      - latex
      - answers
      - unknowns
      - steps
      - confidence
      properties:
        engine:
          $ref: '#/components/schemas/Engine'
        prefix:
          type: array
          items:
            type: string
          description: |-
            The expression in prefix order: operators, quantity ids, constants as decimals, and for equations `=` and the
            unknowns `x y z w`. A `;` joins two equations, or the expressions of two questions. Plain arithmetic is a bare
            expression, never `= x …`. A unit conversion is an ordinary operator.
        infix:
          type: string
          description: The expression over the numbers, as a schoolbook prints it.
        latex:
          type: string
          description: The same in LaTeX, without delimiters.
        answers:
          type: array
          items:
            $ref: '#/components/schemas/Answer'
          description: |-
            One for each thing asked, in the order asked: a quotient and a remainder are two, and so are two admissible
            roots. With the doubt `unclear_question`, every value found.
        unknowns:
          type: array
          items:
            $ref: '#/components/schemas/Unknown'
          description: Every unknown of the equations. Empty for plain arithmetic.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
          description: One for each arithmetic operator, in evaluation order.
        solving:
          type: array
          items:
            $ref: '#/components/schemas/SolvingStep'
          description: The working that `steps` cannot show, such as the solving of equations with its check by substitution.
          minItems: 1
        templates:
          type: array
          items:
            $ref: '#/components/schemas/RetrievedTemplate'
          description: Only from the template engine. The template used, and then the best of the others retrieved.
          maxItems: 3
          minItems: 1
        confidence:
          type: number
          format: double
          maximum: 1
          minimum: 0
    AlternativeCount:
      type: integer
      description: The most runners-up to give; the default is 0. Only a solution shows them.
      maximum: 5
      minimum: 0
    Answer:
      type: object
      required:
      - label
      - kind
      - text
      - exact
      - value
      - unrounded
      - unit
      - display
      properties:
        label:
          type: string
          description: What the number stands for.
        kind:
          $ref: '#/components/schemas/AnswerKind'
        text:
          type:
          - string
          - 'null'
          description: |-
            Null for a number. Otherwise canonical: `16:15` (24-hour), `3:2` (lowest terms), `x > 3`, an option's letter
            `B`, `yes`, `no`, or a name as it stands in the problem.
        exact:
          type:
          - string
          - 'null'
          description: |-
            A whole number or a fraction in lowest terms, in the unit asked for. A percentage is its ratio. Null for an
            irrational answer, whose exact form is in `display`.
          examples:
          - '220'
          - -7/3
          pattern: ^-?[0-9]+(/[0-9]+)?$
        value:
          type: number
          format: double
          description: |-
            The same as a floating-point number. For a time it is minutes after midnight; for a ratio, its first term over
            its second; for a range, its bound; for an option, its value; for yes and no, 1 and 0; for a name, the amount
            that it won with.
        unrounded:
          type:
          - string
          - 'null'
          description: The expression's value where the story or the question rounds it; null otherwise.
        unit:
          type:
          - string
          - 'null'
        display:
          type: string
          description: 'As a pupil would write it: `220 km`, `40%`.'
    AnswerKind:
      type: string
      description: A `choice` is an option's letter, yes or no, or a name.
      enum:
      - number
      - time
      - ratio
      - range
      - choice
    BatchFailure:
      type: object
      description: The error that this item would have got from `/v1/solve`.
      required:
      - error
      properties:
        error:
          $ref: '#/components/schemas/Error'
    BatchRequest:
      type: object
      required:
      - problems
      properties:
        problems:
          type: array
          items:
            $ref: '#/components/schemas/SolveRequest'
          maxItems: 256
      additionalProperties: false
    BatchResult:
      oneOf:
      - $ref: '#/components/schemas/Solution'
      - $ref: '#/components/schemas/BatchFailure'
    BatchResults:
      type: object
      required:
      - results
      properties:
        results:
          type: array
          items:
            $ref: '#/components/schemas/BatchResult'
    Bilingual:
      type: object
      required:
      - zh
      - en
      properties:
        zh:
          type: string
        en:
          type: string
    Catalogue:
      type: object
      required:
      - formulas
      properties:
        formulas:
          type: array
          items:
            $ref: '#/components/schemas/Formula'
    CheckRequest:
      type: object
      description: It needs `answer`, `working` or both. With `key`, they may hold 4,000 characters in all.
      required:
      - problem
      properties:
        problem:
          $ref: '#/components/schemas/Problem'
        answer:
          oneOf:
          - $ref: '#/components/schemas/Texts'
            description: The answer as the pupil typed it, or an array of answers in the order asked.
          - type: 'null'
        working:
          type:
          - array
          - 'null'
          items:
            type: string
          description: The pupil's working, line by line.
          maxItems: 40
        partial:
          type:
          - boolean
          - 'null'
          description: The working is not finished yet. Sound lines then get the verdict `on_track`, which appears only with this.
        key:
          oneOf:
          - $ref: '#/components/schemas/Texts'
            description: |-
              The right answer, or an array of them in the order asked: a number, a time, a ratio, a range, an option's letter,
              a name, yes or no. Without it the problem is solved first, and the verdict is `cannot_judge` unless it is `solved`.
          - type: 'null'
        expression:
          oneOf:
          - $ref: '#/components/schemas/Expression'
          - type: 'null'
        engine:
          oneOf:
          - $ref: '#/components/schemas/EngineChoice'
          - type: 'null'
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageChoice'
          - type: 'null'
        min_confidence:
          oneOf:
          - $ref: '#/components/schemas/MinConfidence'
          - type: 'null'
        alternatives:
          oneOf:
          - $ref: '#/components/schemas/AlternativeCount'
          - type: 'null'
      additionalProperties: false
    Code:
      type: string
      description: The kind of error. Branch on this, and not on `detail`.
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
    Concern:
      type: string
      description: |-
        `unlike_units`: it adds, subtracts or compares amounts in different units. `wrong_unit`: its result is not in the
        unit asked for. `number_not_in_text`: it has a number that the problem does not give. `unused_quantity`: it leaves
        out a number that the problem gives. `negative_result`: an amount comes out below zero. `fractional_count`: a number
        of things is not whole.
      enum:
      - unlike_units
      - wrong_unit
      - number_not_in_text
      - unused_quantity
      - negative_result
      - fractional_count
    Doubt:
      type: string
      description: A way in which the text may have been misread.
      enum:
      - ambiguous_number
      - unread_number
      - time_or_date
      - several_questions
      - unclear_question
    Engine:
      type: string
      description: The method that found an expression.
      enum:
      - bank
      - direct
      - logic
      - template
    EngineChoice:
      type: string
      description: '`auto`, the default, ranks the candidates of all engines together. An engine that `/v1/info` does not list gets `invalid_field`.'
      enum:
      - auto
      - bank
      - direct
      - logic
      - template
    Error:
      type: object
      description: Problem details, as in RFC 9457.
      required:
      - type
      - title
      - status
      - code
      - detail
      - request_id
      properties:
        type:
          type: string
          description: Always `about:blank`.
        title:
          type: string
          description: The HTTP status in words.
        status:
          type: integer
          format: int32
          maximum: 599
          minimum: 400
        code:
          $ref: '#/components/schemas/Code'
        detail:
          type: string
          description: The cause, for a person to read. It may quote the request.
        request_id:
          type: string
          description: The reply's `x-request-id`.
    ExplainRequest:
      type: object
      required:
      - problem
      - expression
      properties:
        problem:
          $ref: '#/components/schemas/Problem'
        expression:
          type: string
          description: |-
            Infix arithmetic, or equations separated by `;`, over numbers or quantity ids (`N0`). One that cannot be worked
            out gets `invalid_field`.
          maxLength: 4000
          minLength: 1
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageChoice'
          - type: 'null'
      additionalProperties: false
    Expression:
      type: string
      description: |-
        The solution, as `/v1/explain` takes it, from a teacher or from your own language model. It is taken as right, and
        used in place of showwork's own.
      maxLength: 4000
      minLength: 1
    Formula:
      type: object
      required:
      - id
      - intermwp_id
      - operator
      - text
      properties:
        id:
          type: string
          description: It never changes. `common_sense` is a step that needs no formula.
        intermwp_id:
          type:
          - integer
          - 'null'
          format: int32
          description: The formula's number in InterMWP. It is 0 for `common_sense`, and null outside that inventory.
          minimum: 0
        operator:
          oneOf:
          - $ref: '#/components/schemas/Operator'
            description: Null for `common_sense`, which fits any.
          - type: 'null'
        text:
          $ref: '#/components/schemas/Bilingual'
    FormulaName:
      type: object
      required:
      - id
      - intermwp_id
      - text
      properties:
        id:
          type: string
          description: It never changes. `common_sense` is a step that needs no formula.
        intermwp_id:
          type:
          - integer
          - 'null'
          format: int32
          description: The formula's number in InterMWP. It is 0 for `common_sense`, and null outside that inventory.
          minimum: 0
        text:
          type: string
    Health:
      type: object
      required:
      - status
      properties:
        status:
          type: string
          description: Always `ok`.
    Hint:
      type: object
      required:
      - status
      - reason
      - level
      - text
      - language
      properties:
        status:
          $ref: '#/components/schemas/Status'
        reason:
          oneOf:
          - $ref: '#/components/schemas/Reason'
            description: Null if the problem is `solved`.
          - type: 'null'
        level:
          $ref: '#/components/schemas/Level'
        text:
          type: string
          description: Unless the problem is `solved`, it only says why there is no hint.
        first_wrong_line:
          type: integer
          description: An index into `working`, from 0. Only where the hint is about a wrong line.
          minimum: 0
        language:
          $ref: '#/components/schemas/Language'
    HintRequest:
      type: object
      required:
      - problem
      - level
      properties:
        problem:
          $ref: '#/components/schemas/Problem'
        level:
          $ref: '#/components/schemas/Level'
        expression:
          oneOf:
          - $ref: '#/components/schemas/Expression'
          - type: 'null'
        working:
          type:
          - array
          - 'null'
          items:
            type: string
          description: |-
            The pupil's working so far, line by line, in at most 4,000 characters. The hint is about its first wrong line,
            or else about the next step.
          maxItems: 40
        engine:
          oneOf:
          - $ref: '#/components/schemas/EngineChoice'
          - type: 'null'
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageChoice'
          - type: 'null'
        min_confidence:
          oneOf:
          - $ref: '#/components/schemas/MinConfidence'
          - type: 'null'
        alternatives:
          oneOf:
          - $ref: '#/components/schemas/AlternativeCount'
          - type: 'null'
      additionalProperties: false
    Info:
      type: object
      required:
      - version
      - model
      - execution_provider
      - engines
      - threshold
      - limits
      properties:
        version:
          type: string
          description: The release of showwork.
        model:
          type: string
          description: The bundle's id.
        execution_provider:
          type: string
          description: ONNX Runtime's provider that is in use, whatever was asked for.
          enum:
          - CPUExecutionProvider
          - CUDAExecutionProvider
        engines:
          type: array
          items:
            $ref: '#/components/schemas/Engine'
        threshold:
          type: number
          format: double
          description: The default `min_confidence`. Where the languages have their own, it is the highest.
          maximum: 1
          minimum: 0
        limits:
          $ref: '#/components/schemas/Limits'
    Judgement:
      type: object
      required:
      - verdict
      - feedback
      - first_wrong_line
      - mistake
      - language
      properties:
        verdict:
          $ref: '#/components/schemas/Verdict'
        feedback:
          type: string
          description: For the pupil.
        first_wrong_line:
          type:
          - integer
          - 'null'
          description: An index into `working`, from 0. Null if no line is known to be wrong.
          minimum: 0
        mistake:
          oneOf:
          - $ref: '#/components/schemas/Mistake'
            description: An `arithmetic_slip` is certain and the others are likely. Null if none was found.
          - type: 'null'
        language:
          $ref: '#/components/schemas/Language'
    Language:
      type: string
      enum:
      - zh
      - en
    LanguageChoice:
      type: string
      description: The language of the reply. `auto`, the default, is the problem's own, or English if that is not supported.
      enum:
      - auto
      - zh
      - en
    Level:
      type: integer
      format: int32
      description: |-
        1 is the quantities that matter, 2 the formulas, 3 the first step set up, and 4 the whole solution. Below 4, the
        answer is never presented as a result.
      maximum: 4
      minimum: 1
    Limits:
      type: object
      required:
      - characters
      - tokens
      - quantities
      - questions
      - digits
      - alternatives
      - working_lines
      - body_bytes
      - batch_problems
      - queue_length
      - deadline_ms
      - threads
      properties:
        characters:
          type: integer
          description: In a problem, an expression, or a check's answer, working and key.
          minimum: 0
        tokens:
          type: integer
          description: In a problem, as the bundle's tokenizer counts them.
          minimum: 0
        quantities:
          type: integer
          description: Numbers in a problem.
          minimum: 0
        questions:
          type: integer
          description: Questions in a problem.
          minimum: 0
        digits:
          type: integer
          description: In one number.
          minimum: 0
        alternatives:
          type: integer
          description: Runners-up that may be asked for.
          minimum: 0
        working_lines:
          type: integer
          description: Lines of a pupil's working.
          minimum: 0
        body_bytes:
          type: integer
          description: In a request's body.
          minimum: 0
        batch_problems:
          type: integer
          description: Problems in a batch.
          minimum: 0
        queue_length:
          type: integer
          description: Requests that may wait for a solver.
          minimum: 0
        deadline_ms:
          type: integer
          format: int64
          description: Time to read a request's body and answer it.
          minimum: 0
        threads:
          type: integer
          description: Problems solved at once.
          minimum: 0
    MinConfidence:
      type: number
      format: double
      description: The confidence from which a problem is `solved`, in place of the `threshold` of `/v1/info`.
      maximum: 1
      minimum: 0
    Mistake:
      type: string
      enum:
      - arithmetic_slip
      - swapped_operands
      - wrong_operation
      - missed_last_step
      - missed_unit_conversion
      - unneeded_number
      - miscopied_number
    Operator:
      type: string
      description: '`div` is the whole quotient, and `mod` the remainder. A root is `^` with 0.5.'
      enum:
      - +
      - '-'
      - '*'
      - /
      - ^
      - div
      - mod
      - gcd
      - lcm
      - min
      - max
      - <
      - <=
      - '>'
      - '>='
    Part:
      type: object
      description: One of several questions. `start` and `end` give its place in the text, as a quantity's do.
      required:
      - start
      - end
      - status
      - reason
      - confidence
      - answers
      - steps
      properties:
        start:
          type: integer
          minimum: 0
        end:
          type: integer
          minimum: 0
        status:
          $ref: '#/components/schemas/Status'
        reason:
          oneOf:
          - $ref: '#/components/schemas/Reason'
          - type: 'null'
        confidence:
          type: number
          format: double
          maximum: 1
          minimum: 0
        answers:
          type: array
          items:
            type: integer
            minimum: 0
          description: Indices into the solution's `answers`.
        steps:
          type: array
          items:
            type: integer
            minimum: 0
          description: Indices into the solution's `steps`.
    PhraseMatch:
      type: object
      description: A phrase of the problem that matched a fragment of the template. `start` and `end` count as a quantity's do.
      required:
      - fragment
      - start
      - end
      properties:
        fragment:
          type: string
        start:
          type: integer
          minimum: 0
        end:
          type: integer
          minimum: 0
    Practice:
      type: object
      required:
      - status
      - reason
      - problems
      properties:
        status:
          $ref: '#/components/schemas/Status'
          description: Of the problem that was sent.
        reason:
          oneOf:
          - $ref: '#/components/schemas/Reason'
            description: Null if it is `solved`.
          - type: 'null'
        problems:
          type: array
          items:
            $ref: '#/components/schemas/PracticeProblem'
          description: |-
            Empty unless it is `solved`. There are fewer than asked for where few numbers keep the story sensible, and none
            for a multiple-choice question.
    PracticeCount:
      type: integer
      description: How many problems to make; the default is 3.
      maximum: 20
      minimum: 1
    PracticeProblem:
      type: object
      required:
      - problem
      - answers
      - infix
      properties:
        problem:
          type: string
        answers:
          type: array
          items:
            $ref: '#/components/schemas/Answer'
        infix:
          type: string
    PracticeRequest:
      type: object
      required:
      - problem
      properties:
        problem:
          $ref: '#/components/schemas/Problem'
        count:
          oneOf:
          - $ref: '#/components/schemas/PracticeCount'
          - type: 'null'
        seed:
          type:
          - integer
          - 'null'
          format: int64
          description: The same seed gives the same problems. The default is 0.
          minimum: 0
        expression:
          oneOf:
          - $ref: '#/components/schemas/Expression'
          - type: 'null'
        engine:
          oneOf:
          - $ref: '#/components/schemas/EngineChoice'
          - type: 'null'
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageChoice'
          - type: 'null'
        min_confidence:
          oneOf:
          - $ref: '#/components/schemas/MinConfidence'
          - type: 'null'
      additionalProperties: false
    Problem:
      type: string
      description: |-
        A word problem in Chinese or English. A blank one gets `empty_problem`. `/v1/info` gives its limits in characters,
        tokens, quantities, questions and digits.
      maxLength: 4000
      minLength: 1
    Quantity:
      type: object
      required:
      - id
      - text
      - start
      - end
      - value
      - unit
      - used
      properties:
        id:
          type: string
          pattern: ^N[0-9]+$
        text:
          type: string
          description: The number as it was written.
        start:
          type: integer
          description: Counts Unicode scalar values in the problem as it was sent.
          minimum: 0
        end:
          type: integer
          description: Exclusive.
          minimum: 0
        value:
          type: string
          description: A whole number, or a fraction in lowest terms. A percentage is its ratio.
          examples:
          - '220'
          - -7/3
          pattern: ^-?[0-9]+(/[0-9]+)?$
        unit:
          type:
          - string
          - 'null'
        used:
          type: boolean
          description: Whether `prefix` holds it.
    Reason:
      type: string
      description: Why a problem is not solved.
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
      - unsupported_equation
      - unknown_unit
      - unit_mismatch
      - no_matching_option
    RetrievedFormula:
      type: object
      required:
      - id
      - intermwp_id
      - text
      - score
      properties:
        id:
          type: string
          description: It never changes. `common_sense` is a step that needs no formula.
        intermwp_id:
          type:
          - integer
          - 'null'
          format: int32
          description: The formula's number in InterMWP. It is 0 for `common_sense`, and null outside that inventory.
          minimum: 0
        text:
          type: string
        score:
          type: number
          format: double
          maximum: 1
          minimum: 0
    RetrievedTemplate:
      type: object
      required:
      - template
      - score
      - matches
      properties:
        template:
          type: string
          description: Its equations, with slots in place of numbers.
        score:
          type: number
          format: double
          description: Its probability among the templates retrieved.
          maximum: 1
          minimum: 0
        matches:
          type: array
          items:
            $ref: '#/components/schemas/PhraseMatch'
    Solution:
      description: |-
        A declined solution keeps every required field. Its confidence is 0, its lists are empty but for `doubts`, and
        `engine`, `infix`, `latex` and `answer_sentence` are null.
      type: object
      required:
      - engine
      - prefix
      - infix
      - latex
      - answers
      - unknowns
      - steps
      - status
      - reason
      - confidence
      - language
      - problem_language
      - model
      - quantities
      - answer_sentence
      - retrieved_formulas
      - alternatives
      - doubts
      properties:
        engine:
          oneOf:
          - $ref: '#/components/schemas/Engine'
            description: The engine that found the expression. `/v1/explain` gives `logic`, which names the formulas.
          - type: 'null'
        prefix:
          type: array
          items:
            type: string
          description: |-
            The expression in prefix order: operators, quantity ids, constants as decimals, and for equations `=` and the
            unknowns `x y z w`. A `;` joins two equations, or the expressions of two questions. Plain arithmetic is a bare
            expression, never `= x …`. A unit conversion is an ordinary operator.
        infix:
          type:
          - string
          - 'null'
          description: The expression over the numbers, as a schoolbook prints it.
        latex:
          type:
          - string
          - 'null'
          description: The same in LaTeX, without delimiters.
        answers:
          type: array
          items:
            $ref: '#/components/schemas/Answer'
          description: |-
            One for each thing asked, in the order asked: a quotient and a remainder are two, and so are two admissible
            roots. With the doubt `unclear_question`, every value found.
        unknowns:
          type: array
          items:
            $ref: '#/components/schemas/Unknown'
          description: Every unknown of the equations. Empty for plain arithmetic.
        steps:
          type: array
          items:
            $ref: '#/components/schemas/Step'
          description: One for each arithmetic operator, in evaluation order.
        solving:
          type: array
          items:
            $ref: '#/components/schemas/SolvingStep'
          description: The working that `steps` cannot show, such as the solving of equations with its check by substitution.
          minItems: 1
        templates:
          type: array
          items:
            $ref: '#/components/schemas/RetrievedTemplate'
          description: Only from the template engine. The template used, and then the best of the others retrieved.
          maxItems: 3
          minItems: 1
        status:
          $ref: '#/components/schemas/Status'
        reason:
          oneOf:
          - $ref: '#/components/schemas/Reason'
            description: Null if the problem is `solved`.
          - type: 'null'
        confidence:
          type: number
          format: double
          description: The estimated chance that the answer is right.
          maximum: 1
          minimum: 0
        language:
          $ref: '#/components/schemas/Language'
          description: Of the explanation.
        problem_language:
          oneOf:
          - $ref: '#/components/schemas/Language'
            description: The language detected; null for one that is not supported.
          - type: 'null'
        model:
          type: string
          description: The id of the bundle that answered.
        quantities:
          type: array
          items:
            $ref: '#/components/schemas/Quantity'
          description: The numbers read from the problem, in its order.
        answer_sentence:
          type:
          - string
          - 'null'
          description: A closing sentence that states the answers.
        retrieved_formulas:
          type: array
          items:
            $ref: '#/components/schemas/RetrievedFormula'
          description: The formulas that prompted the model, best first.
        alternatives:
          type: array
          items:
            $ref: '#/components/schemas/Alternative'
          description: Runners-up with other answers. There may be fewer than were asked for.
          maxItems: 5
        doubts:
          type: array
          items:
            $ref: '#/components/schemas/Doubt'
          description: Any doubt lowers the confidence, except on `/v1/explain`.
        parts:
          type: array
          items:
            $ref: '#/components/schemas/Part'
          description: Only for a problem with several questions. It is `solved` only if every part is.
        concerns:
          type: array
          items:
            $ref: '#/components/schemas/Concern'
          description: 'Only from `/v1/explain`: what a teacher would query in the expression. They leave its status as it is.'
    SolveRequest:
      type: object
      required:
      - problem
      properties:
        problem:
          $ref: '#/components/schemas/Problem'
        engine:
          oneOf:
          - $ref: '#/components/schemas/EngineChoice'
          - type: 'null'
        language:
          oneOf:
          - $ref: '#/components/schemas/LanguageChoice'
          - type: 'null'
        min_confidence:
          oneOf:
          - $ref: '#/components/schemas/MinConfidence'
          - type: 'null'
        alternatives:
          oneOf:
          - $ref: '#/components/schemas/AlternativeCount'
          - type: 'null'
      additionalProperties: false
    SolvingStep:
      type: object
      required:
      - text
      - equations
      properties:
        text:
          type: string
        equations:
          type: array
          items:
            type: string
          description: The equations that this step gives. Empty where it only says something, such as what x stands for.
        start:
          type: integer
          description: 'Only where the step states an equation: the passage that it comes from, counted as a quantity''s place is.'
          minimum: 0
        end:
          type: integer
          description: Exclusive.
          minimum: 0
    Status:
      type: string
      description: |-
        `solved`: the confidence reaches the threshold. `uncertain`: a best guess, not to be shown to a child as the answer.
        `declined`: no answer.
      enum:
      - solved
      - uncertain
      - declined
    Step:
      type: object
      required:
      - node
      - operator
      - operands
      - result
      - unit
      - formula
      - text
      - label
      - aside
      properties:
        node:
          type: integer
          description: The operator's index in `prefix`.
          minimum: 0
        operator:
          $ref: '#/components/schemas/Operator'
        operands:
          type: array
          items:
            type: string
          description: Left and right, each written as a `result` is.
          maxItems: 2
          minItems: 2
        result:
          type: string
          description: An exact number, a decimal if it is irrational, or an expression over an unknown (`2x`).
        unit:
          type:
          - string
          - 'null'
          description: Of the result, where it follows from the text.
        formula:
          $ref: '#/components/schemas/FormulaName'
        text:
          type: string
          description: The step in words and numbers.
        label:
          type: string
          description: What the step finds, in the problem's words where they are clear.
        aside:
          type: boolean
          description: 'A reader loses nothing without it: an earlier step found the same, or a later one or `solving` covers it.'
    Text:
      oneOf:
      - type: string
      - type: number
        format: double
    Texts:
      oneOf:
      - $ref: '#/components/schemas/Text'
      - type: array
        items:
          $ref: '#/components/schemas/Text'
      description: A text or a number, or an array of them.
    Unknown:
      type: object
      required:
      - name
      - label
      - exact
      - value
      properties:
        name:
          type: string
          description: The unknown's letter in `prefix`.
          enum:
          - x
          - 'y'
          - z
          - w
        label:
          type: string
          description: What it stands for, in the problem's words; or else its name.
        exact:
          type:
          - string
          - 'null'
          pattern: ^-?[0-9]+(/[0-9]+)?$
        value:
          type: number
          format: double
    Verdict:
      type: string
      enum:
      - correct
      - incorrect
      - wrong_form
      - wrong_unit
      - unreadable
      - cannot_judge
      - on_track
