"""Frozen: answers as a program did in transcript.jsonl, and fails on what release 1 would not have sent.

A request may have more keys than it had then, and may come in another batch or order.
"""

import json
import sys
from pathlib import Path

lines = [json.loads(line) for line in Path(__file__).with_name("transcript.jsonl").read_text().splitlines()]
known = {}
for asked, answered in zip(lines[1::2], lines[2::2]):
    for move, result in zip(asked["moves"], answered["results"]):
        known[json.dumps([move, asked.get("trace", False)])] = result

first = json.loads(sys.stdin.readline())
assert first["tilescope"] == 1, first
assert all(first["map"][key] == value for key, value in lines[0]["map"].items()), first
print("a line that is no reply", flush=True)
for line in sys.stdin:
    request = json.loads(line)
    assert request["moves"], request
    results = [known[json.dumps([move, request.get("trace", False)])] for move in request["moves"]]
    print(json.dumps({"results": results, "a key of its own": 1}), flush=True)
