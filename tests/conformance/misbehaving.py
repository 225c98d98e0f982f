"""A child that misbehaves in the way that its first argument names.

It starts a grandchild, and notes both process ids in the file that its second argument names.
"""

import json
import os
import subprocess
import sys
import time

MODE, PIDS = sys.argv[1:]
HELLO = {"name": "fake", "version": "1", "precision": "float64", "ops": ["sil"]}
RIGHT = {"displacement": 1.6, "rank": 1, "sil": 1.6}

grandchild = subprocess.Popen(["sleep", "600"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
with open(PIDS, "a") as file:  # noqa: PTH123
    print(os.getpid(), grandchild.pid, file=file)


def say(request, **reply):
    print(json.dumps({"id": request["id"], **reply}), flush=True)


for line in sys.stdin:
    request = json.loads(line)
    if MODE == "silent":
        time.sleep(600)
    elif MODE == "bad-hello":
        say(request, result=HELLO | {"precision": "double"})
    elif request["op"] == "hello":
        say(request, result=HELLO)
        if MODE == "deaf":
            time.sleep(600)
    elif MODE == "hang":
        time.sleep(600)
    elif MODE == "crash":
        print("out of cheese", file=sys.stderr, flush=True)
        os._exit(3)
    elif MODE == "closes-stdout":
        os.close(1)
        time.sleep(600)
    elif MODE == "garbage":
        os.write(1, b"\xff\x1b[2Jdebug\n")
    elif MODE == "nan":
        say(request, result=RIGHT | {"sil": float("nan")})
    elif MODE == "wrong-id":
        say({"id": request["id"] + 1}, result=RIGHT)
    elif MODE == "two-kinds":
        say(request, result=RIGHT, error={})
    elif MODE == "floods-then-answers":
        os.write(2, b"x" * 2**24)
        say(request, result=RIGHT)
    while MODE in ("endless-line", "endless-stderr"):
        os.write(1 if MODE == "endless-line" else 2, b"9" * 2**16)
time.sleep(600)
