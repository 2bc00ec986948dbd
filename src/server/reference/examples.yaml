# The examples of openapi.yaml, by operation. Tests send each request, and hold each reply to its schema.

solve:
  request:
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
  reply:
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
          - {id: N0, text: "55", start: 13, end: 15, value: "55", unit: km, used: true}
          - {id: N1, text: "4", start: 31, end: 32, value: "4", unit: hours, used: true}
        engine: logic
        prefix: ["*", N0, N1]
        infix: 55 × 4
        latex: 55 \times 4
        answers:
          - {label: distance, kind: number, text: null, exact: "220", value: 220.0, unrounded: null, unit: km, display: 220 km}
        unknowns: []
        steps:
          - node: 0
            operator: "*"
            operands: ["55", "4"]
            result: "220"
            unit: km
            formula: {id: travel.distance, intermwp_id: 83, text: distance = speed × time}
            text: How far does it go? Distance = speed × time = 55 × 4 = 220 km
            label: How far does it go?
            aside: false
        answer_sentence: The answer is 220 km.
        retrieved_formulas:
          - {id: travel.distance, intermwp_id: 83, text: distance = speed × time, score: 0.93}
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
          - {id: N0, text: two, start: 11, end: 14, value: "2", unit: numbers, used: false}
          - {id: N1, text: "40", start: 26, end: 28, value: "40", unit: null, used: true}
          - {id: N2, text: "6", start: 50, end: 51, value: "6", unit: null, used: true}
          - {id: N3, text: two, start: 62, end: 65, value: "2", unit: numbers, used: false}
        engine: template
        prefix: [";", "=", "+", x, "y", N1, "=", "-", x, "y", N2]
        infix: x + y = 40; x - y = 6
        latex: x + y = 40,\quad x - y = 6
        answers:
          - {label: x, kind: number, text: null, exact: "23", value: 23.0, unrounded: null, unit: null, display: "23"}
          - {label: "y", kind: number, text: null, exact: "17", value: 17.0, unrounded: null, unit: null, display: "17"}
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
            text: "In (1), x and y together: x + y"
            label: in (1), x and y together
            aside: true
          - node: 7
            operator: "-"
            operands: [x, "y"]
            result: x - y
            unit: null
            formula: {id: common_sense, intermwp_id: 0, text: common-sense step}
            text: "In (2), x minus y: x - y"
            label: in (2), x minus y
            aside: true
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

solveBatch:
  request:
    two:
      value:
        problems:
          - problem: A van drives 55 km an hour for 4 hours. How far does it go?
          - problem: 一本书有240页，小明看了全书的25%，他看了多少页？
            language: en
  reply:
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

explain:
  request:
    arithmetic:
      value:
        problem: A van drives 55 km an hour for 4 hours. How far does it go?
        expression: 55 × 4
    system:
      value:
        problem: The sum of two numbers is 40. Their difference is 6. Find the two numbers.
        expression: x + y = 40; x - y = 6
        language: zh

check:
  request:
    answer:
      value:
        problem: A van drives 55 km an hour for 4 hours. How far does it go?
        answer: 220 km
    working:
      value:
        problem: 3 boxes hold 14 pears each. Bo eats 5. How many are left?
        working: [14 × 3 = 32, 32 - 5 = 27]
        key: "37"
  reply:
    working:
      value:
        verdict: incorrect
        feedback: Look at line 1. There is a slip in the arithmetic. Work it out again.
        first_wrong_line: 0
        mistake: arithmetic_slip
        language: en

hint:
  request:
    firstStep:
      value:
        problem: A van drives 55 km an hour for 4 hours. How far does it go?
        level: 3
  reply:
    firstStep:
      value:
        status: solved
        reason: null
        level: 3
        text: "Start here. How far does it go? Distance = speed × time = 55 × 4 = ?"
        language: en

practice:
  request:
    one:
      value:
        problem: A van drives 55 km an hour for 4 hours. How far does it go?
        count: 1
        seed: 1
  reply:
    one:
      value:
        status: solved
        reason: null
        problems:
          - problem: A van drives 100 km an hour for 6 hours. How far does it go?
            answers:
              - {label: distance, kind: number, text: null, exact: "600", value: 600.0, unrounded: null, unit: km, display: 600 km}
            infix: 100 × 6

formulas:
  reply:
    excerpt:
      value:
        formulas:
          - id: travel.distance
            intermwp_id: 83
            operator: "*"
            text: {zh: 路程 = 速度 × 时间, en: distance = speed × time}

info:
  reply:
    cpu:
      value:
        version: 0.1.0
        model: logic-79411259fc62
        execution_provider: CPUExecutionProvider
        engines: [direct, logic, template]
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

metrics:
  reply:
    excerpt:
      value: |
        # HELP showwork_ready 1 while the service takes requests.
        # TYPE showwork_ready gauge
        showwork_ready 1
