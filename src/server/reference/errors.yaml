# The error responses of openapi.yaml: each one's status, extra header, and an example `detail` for each of its codes.
BadRequest:
  status: 400
  description: The body is not JSON, or not UTF-8.
  codes:
    malformed_json: EOF while parsing an object at line 1 column 1
    invalid_utf8: invalid utf-8 sequence of 1 bytes from index 13
Unauthorized:
  status: 401
  description: The server has keys, and the request holds none of them.
  headers: {www-authenticate: WwwAuthenticate}
  codes:
    unauthorized: the API key is not known
NotFound:
  status: 404
  description: There is no such route or file.
  codes:
    not_found: there is no such route
MethodNotAllowed:
  status: 405
  description: The route does not take that method.
  headers: {allow: Allow}
  codes:
    method_not_allowed: this route does not take that method
BodyTooLarge:
  status: 413
  description: The body is over `limits.body_bytes`.
  codes:
    body_too_large: the body is over 262144 bytes
UnsupportedMediaType:
  status: 415
  description: The body was not sent as `application/json`.
  codes:
    unsupported_media_type: "send the body with content-type: application/json"
Unprocessable:
  status: 422
  description: A field or `x-deadline-ms` is wrong, the problem is blank, or a limit is passed.
  codes:
    invalid_field: "alternatives: must be from 0 to 5"
    empty_problem: the problem is empty
    over_limit: the problem has 4001 characters; the limit is 4000
QueueFull:
  status: 429
  description: The queue is full, or too many batches are in progress. Nothing was worked on.
  headers: {retry-after: RetryAfter}
  codes:
    queue_full: the queue is full; try again shortly
Internal:
  status: 500
  description: A caught panic or a runtime failure. Any input that causes one is a bug.
  codes:
    internal: the server failed on this request; its log has the cause
NotReady:
  status: 503
  description: >-
    The model is still loading. From a probe, it may also mean that the server is stopping, or that the model no longer
    runs on its device.
  headers: {retry-after: RetryAfter}
  codes:
    not_ready: the model is still loading
DeadlinePassed:
  status: 504
  description: The deadline passed while the body was read, in the queue, or during the work.
  codes:
    deadline_passed: the request was not read and answered within 10000 ms
