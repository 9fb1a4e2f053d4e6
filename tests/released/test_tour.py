"""Programs that were written for format 1 still get every key, column and status that they got then."""

import json
import subprocess
import sys
from pathlib import Path

from support.command import environment

RELEASED = Path(__file__).parent


def test_every_answer_of_format_1_keeps_its_keys_and_their_kinds():
    done = subprocess.run([sys.executable, RELEASED / "tour.py"], capture_output=True, text=True, env=environment())
    assert done.returncode == 0, done.stderr
    then, now = json.loads((RELEASED / "tour-1.json").read_text("utf-8")), json.loads(done.stdout)
    assert [f"{name}: {line}" for name, lines in then.items() for line in sorted(set(lines) - set(now[name]))] == []
