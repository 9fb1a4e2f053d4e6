"""Starts a fight with the options that every start form has (`start_options` in the templates)."""

from fastapi import Response
from starlette.datastructures import FormData

from affray.encounters import Adventure
from affray.formats import values
from affray.formats.field_problems import read_field
from affray.game_api.protocol import Encounter
from affray.game_api.roster import prepare
from affray.game_api.syntax.format import quote
from affray.table.settings import foes_in
from affray.web.app_state import AppState
from affray.web.pages import go_to


def start_and_open(
    app_state: AppState, encounter: Encounter | Adventure, form: FormData, carry: int | None
) -> Response:
    real = ["pcs"] if "real" in form else []
    if isinstance(encounter, Adventure):
        number = app_state.start_adventure(encounter, real=real, carry=carry, hides_foes="hidden" in form)
        return go_to(f"/playing/{number}")
    hidden = [quote(name) for name in foes_in(prepare(encounter))] if "hidden" in form else []
    return go_to(f"/fights/{app_state.start(encounter, real=real, hidden=hidden, carry=carry)}")


def id_in(form: FormData, name: str) -> int | None:
    """The id in a form's field, or None if it is missing or 0."""
    return read_field(name, values.number, form.get(name) or 0) or None
