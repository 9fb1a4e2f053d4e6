"""Loaded by schemathesis. It aims most well-formed moves at a fight as it stands, and notes how each was answered."""

from pathlib import Path
from random import Random

import requests
import schemathesis

MOVES = "/api/fights/{fight}/moves"
# The generated text takes the place of {text}.
RULINGS = (
    *("go", "undo", "redo", "reroll", "reopen", "proceed", "rest short", "dice real all", "dice app all", ""),
    *("hurt {who} 1d6", "heal {who} 3", "hide {who}", "reveal {who}", "add {who}", "{who}: {text}", "{text}"),
    *("note {text}", "say {text}", "effect {who} {text}", "show {who} as {text}", "add {text}", "attack {text}"),
)
random = Random(1)


@schemathesis.hook
def before_call(context, case, kwargs):
    if case.operation.path != MOVES or not case.meta.generation.mode.is_positive or random.random() < 0.1:
        return
    fight = random.randint(1, 5)
    address = f"{case.operation.base_url.rstrip('/')}/api/fights/{fight}"
    view = requests.get(address, headers=case.operation.schema.config.headers, timeout=120).json()
    who = random.choice(view["board"]["fighters"])["name"]
    rulings = [line.format(who=who, text=case.body["line"][:200]) for line in RULINGS]
    line = random.choice(random.choice([[offer["line"] for offer in view["offers"]] or rulings, rulings]))
    case.path_parameters["fight"] = fight
    case.body = {"line": line, "version": view["board"]["version"]}


@schemathesis.hook
def after_call(context, case, response):
    if case.operation.path == MOVES:
        with Path("answers.txt").open("a") as answers:
            print(response.status_code, file=answers)
