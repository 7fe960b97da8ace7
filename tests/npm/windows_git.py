"""Answers the commands of git_relay.js as Git for Windows does: it takes and prints whole paths with a drive."""

import json
import re
import subprocess
import threading
from contextlib import contextmanager


def answer(asked):
    command = [word[2:].replace("\\", "/") if word.startswith("Z:") else word for word in asked["command"]]
    if any(word.startswith("/") for word in asked["command"]):
        return {"status": 128, "stdout": "", "stderr": b"fatal: no such directory".hex()}
    done = subprocess.run(command, input=bytes.fromhex(asked["input"]), capture_output=True)
    output = re.sub(rb"(?m)^/", b"Z:/", done.stdout) if "rev-parse" in command else done.stdout
    return {"status": done.returncode, "stdout": output.hex(), "stderr": done.stderr.hex()}


@contextmanager
def serving(folder):
    over = threading.Event()

    def serve():
        while not over.wait(0.005):
            for file in folder.glob("*.asked"):
                file.write_text(json.dumps(answer(json.loads(file.read_bytes()))))
                file.rename(file.with_suffix(".answered"))

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
