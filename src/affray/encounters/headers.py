"""Reads the `format` and `game` keys of an encounter or sheet file."""

from collections.abc import Sequence

from affray.errors import InputError
from affray.formats import values
from affray.formats.places import PlacedDict, Report
from affray.formats.validation import KEYS_ARE, unknown_key
from affray.formats.words import hint, key, quoted
from affray.game_api.protocol import FORMAT, AnyGame, find_game, game_names
from affray.i18n import msg


def check_format(data: PlacedDict, report: Report) -> None:
    stated, place = data.value("format"), data.place_of("format")
    if stated is None:
        return
    try:
        version = values.number(stated)
    except ValueError:
        version = 0
    if version > FORMAT:
        # Stop here, as other apparent errors may be valid in the newer format.
        report.stop(
            place,
            msg(
                "This file is in format {stated}, and this Affray reads format {known}. Upgrade Affray.",
                stated=version,
                known=FORMAT,
            ),
        )
    if version < 1:
        report.add(place, msg("format must be {known}, not {value}.", known=FORMAT, value=quoted(stated)))


def stated_game(data: PlacedDict, report: Report) -> AnyGame | None:
    """The game that `data` names. None if it names none, or a wrong one, which is reported."""
    stated = data.value("game")
    if stated is None:
        return None
    try:
        return find_game(values.name(stated))
    except ValueError:
        report.add(
            data.place_of("game"),
            msg("game must be one of {games}, not {value}.", games=", ".join(game_names()), value=quoted(stated)),
        )
    except InputError as error:
        report.add(data.place_of("game"), str(error))
    return None


def required_game(data: PlacedDict, keys: Sequence[str], if_missing: str, report: Report) -> AnyGame:
    """Report each key of a file that is not among `keys`, and return its game. It stops if there is none."""
    for name in data:
        if key(name) not in keys:
            report.add(data.places[name], unknown_key(name, hint(name, keys, KEYS_ARE)))
    if data.value("game") is None:
        report.stop(data.place_of("game"), if_missing)
    game = stated_game(data, report)
    if game is None:
        report.raise_any()
    assert game is not None
    return game
