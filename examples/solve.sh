#!/bin/sh
# Solves a problem, checks a pupil's answer and asks for a hint, with curl. Prints each reply's JSON.
set -eu

url="${SHOWWORK_URL:-http://127.0.0.1:8080}"
problem='A van drives 55 km an hour for 4 hours. How far does it go?'

# post ROUTE JSON. An error's body names the cause, so it goes to stderr.
post() {
  if reply=$(curl -sS --fail-with-body "${url%/}/v1/$1" -H 'content-type: application/json' -d "$2"); then
    printf '%s\n' "$reply"
  else
    printf '%s\n' "$reply" >&2
    return 1
  fi
}

# For text with quotes in it, build the JSON with a tool: jq -n --arg problem "$problem" '{$problem}'
solution=$(post solve "{\"problem\": \"$problem\"}")
printf '%s\n' "$solution"

# "uncertain" and "declined" are HTTP 200 too, so look at the status before you trust an answer.
case "$solution" in
  *'"status":"solved"'*) ;;
  *) echo 'Not solved: see "reason" in the reply.' >&2; exit 1 ;;
esac

post check "{\"problem\": \"$problem\", \"answer\": \"220 km\"}"
post hint "{\"problem\": \"$problem\", \"level\": 2}"
