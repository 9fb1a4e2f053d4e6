"""The lab's pages. A form's fields are its page's query, so a reload or a bookmark keeps them."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Request, Response

from affray.encounters import Adventure
from affray.errors import AffrayError
from affray.game_api.protocol import Encounter
from affray.i18n import ProperName, msg, translate
from affray.lab.adventure_setups import Subject
from affray.lab.balance import Balance
from affray.lab.simulation import Simulation
from affray.lab.spreadsheets import to_csv
from affray.lab.variants import measures_of
from affray.table.storage.library import Library
from affray.web.app_state import AppStateDep
from affray.web.editor import words
from affray.web.editor.adventures.drafts import AdventureDraft
from affray.web.editor.downloads import download
from affray.web.editor.drafts import Draft, fingerprint_of, own_encounters
from affray.web.editor.start_form import id_in, start_and_open
from affray.web.guards import Form
from affray.web.lab.cache import Asked, LabCache, LabCacheDep
from affray.web.lab.pick_list import variables_of
from affray.web.lab.questions import GOALS, MOST_ROWS, PRECISIONS, TOOLS, Answer, Question
from affray.web.lab.runs import Run
from affray.web.lab.subjects import carried_from, stored_subject
from affray.web.lab.watch import watch_links
from affray.web.pages import go_to, page

router = APIRouter(prefix="/{id}")
ToolName = Literal["simulate", "compare", "sweep", "balance"]
_ID_OF = "id:"  # the prefix of a field that maps a picked fighter's name to its id in the builder


@router.get("/lab/{tool}")
def lab(
    id: int, tool: ToolName, request: Request, app_state: AppStateDep, cache: LabCacheDep, run: str = "", carry: int = 0
) -> Response:
    address, encounter, draft = stored_subject(id, app_state.library)
    if encounter is None:
        return go_to(address)
    ids, asked = _fighter_ids(draft, encounter), cache.questions.get(run)
    question = _question(id, encounter, app_state.library, _with_new_names(request.query_params, ids))
    is_done = asked is not None and asked.run.done.is_set()
    result = asked.run.answer.result if asked and asked.run.answer else None
    return page(
        "lab/lab.html",
        address=address,
        of_runs=isinstance(encounter, Adventure),
        tool=tool,
        tools=TOOLS,
        question=question,
        ids={_ID_OF + name: ids[name] for name in sorted(question.fighters() & ids.keys())},
        measures=measures_of(encounter.game, isinstance(encounter, Adventure)),
        precisions=PRECISIONS,
        goals=GOALS,
        most_rows=MOST_ROWS,
        token=run,
        run=asked and asked.run,
        is_done=is_done,
        charts=asked.run.answer.charts(app_state.pool) if asked and asked.run.answer else [],
        is_stale=asked
        and any(
            _current_fingerprint(one, app_state.library) != fingerprint
            for one, fingerprint in asked.fingerprints.items()
        ),
        watch_links=watch_links(id, asked.fingerprints.get(id, ""), result.replays, asked.carry)
        if asked and isinstance(result, Simulation) and isinstance(encounter, Encounter)
        else [],
        carry=carry,
        words=words,
    )


@router.post("/lab/{tool}")
def ask(id: int, tool: ToolName, form: Form, app_state: AppStateDep, cache: LabCacheDep) -> Response:
    library, stored = app_state.library, stored_subject(id, app_state.library)
    encounter = stored.checked()
    ids = _fighter_ids(stored.cast, encounter)
    fields = _with_new_names({name: str(value) for name, value in form.items()}, ids)
    question = _question(id, encounter, library, fields)
    carry = id_in(form, "carry") or 0
    question.state = carried_from(app_state.store, carry)
    others = [question.others[picked][0] for _, picked in question.rows() if picked in question.others]
    fingerprints = {id: fingerprint_of(encounter)} | {other: _current_fingerprint(other, library) for other in others}
    run = cache.supersede((tool, id), Run(partial(question.ask, tool), app_state.pool))
    fields |= {_ID_OF + name: ids[name] for name in question.fighters() & ids.keys()}
    fields["run"] = cache.questions.put(Asked(run, fingerprints, carry))
    return go_to(f"{stored.address}/lab/{tool}?{urlencode(fields)}#answer")


@router.get("/runs/{token}")
def progress(token: str, cache: LabCacheDep) -> dict[str, Any]:
    run = _run(cache, token)
    return {"done": run.wait(0.2), "played": run.played, "planned": run.planned}


@router.post("/runs/{token}/cancel", status_code=204)
def cancel(token: str, cache: LabCacheDep) -> None:
    _run(cache, token).cancel.set()


@router.get("/runs/{token}/report")
def report(token: str, cache: LabCacheDep) -> Response:
    from affray.lab.reports.html import report

    answer = _answer(cache, token)
    return download(report(answer.result, answer.page), answer.page.title, ".html", "text/html")


@router.get("/runs/{token}/table")
def table(token: str, cache: LabCacheDep) -> Response:
    answer = _answer(cache, token)
    return download(f"\ufeff{to_csv(answer.result)}", answer.page.title, ".csv", "text/csv")


@router.post("/runs/{token}/offers/{number}")
def take_offer(
    id: int, token: str, number: int, form: Form, app_state: AppStateDep, cache: LabCacheDep, carry: int = 0
) -> Response:
    """Run a balanced encounter, or with `keep` save it beside the one that it came from."""
    result = _answer(cache, token).result
    if not isinstance(result, Balance) or not 0 <= number < len(result.offers):
        raise HTTPException(404, msg("There is no such balanced encounter."))
    encounter = result.offers[number].encounter
    if "keep" not in form:
        return start_and_open(app_state, encounter, form, carry or None)
    earlier = stored_subject(id, app_state.library).cast
    uses = {earlier.sheet(one).get("name", ""): fighter["uses"] for one, fighter in earlier.fighters.items()}
    title = translate(msg("{title} (balanced)", title=ProperName(encounter.title) or msg("Untitled")))
    encounter = replace(encounter, title=title)
    if isinstance(encounter, Adventure):
        return go_to(f"/adventures/{AdventureDraft.of(encounter, app_state.library, uses).store()}")
    draft = Draft.of(encounter, app_state.library, uses)
    return go_to(f"/encounters/{draft.store()}" + (f"?carry={carry}" if carry else ""))


def _question(id: int, encounter: Subject, library: Library, fields: Mapping[str, str]) -> Question:
    game = encounter.game.name
    own = library.items("adventure", game) if isinstance(encounter, Adventure) else own_encounters(library, game)
    others = {f"#{item.id}": (item.id, ProperName(item.name) or msg("Untitled")) for item in own if item.id != id}
    return Question(encounter, variables_of(encounter), others, library, fields)


def _fighter_ids(draft: Draft, encounter: Subject) -> dict[str, str]:
    """The builder's id of each fighter, by its sheet's name."""
    ids = (id for side in draft.sides for id in draft.on_side(side))
    sheets = encounter.party if isinstance(encounter, Adventure) else [sheet for _, sheet in encounter.sheets()]
    return {sheet.name: id for sheet, id in zip(sheets, ids, strict=False)}


def _with_new_names(fields: Mapping[str, str], ids: dict[str, str]) -> dict[str, str]:
    """Update the form's fields for fighters who were renamed since it was filled in."""
    names = {id: name for name, id in ids.items()}
    known = {field.removeprefix(_ID_OF): id for field, id in fields.items() if field.startswith(_ID_OF)}
    new_names = {old: names.get(id, old) for old, id in known.items()}

    def followed(path: str) -> str:
        # A name may hold dots of its own, so the longest that fits is taken.
        old = max((name for name in new_names if path.startswith(f"{name}.")), key=len, default=None)
        return path if old is None else new_names[old] + path.removeprefix(old)

    result = {}
    for field, value in fields.items():
        part, colon, path = field.partition(":")
        if field.startswith("what"):
            result[field] = followed(value)
        elif field == "who":
            result[field] = new_names.get(value, value)
        elif not field.startswith(_ID_OF):
            result[part + colon + followed(path)] = value
    return result


def _current_fingerprint(id: int, library: Library) -> str:
    """A stored encounter's fingerprint, or an empty string if it is unfinished or gone."""
    try:
        return fingerprint_of(stored_subject(id, library).checked())
    except AffrayError:
        return ""


def _run(cache: LabCache, token: str) -> Run[Answer]:
    if (asked := cache.questions.get(token)) is None:
        raise HTTPException(404, msg("This result is no longer kept. Run the simulation again."))
    return asked.run


def _answer(cache: LabCache, token: str) -> Answer:
    if (answer := _run(cache, token).answer) is None:
        raise HTTPException(404, msg("This simulation has no result yet."))
    return answer
