"""Where on the map the party stands, is hit and falls."""

from math import inf
from typing import NamedTuple

from markupsafe import Markup

from affray.game_api.map_view import MapView
from affray.i18n import Joined, ProperName, and_list, msg
from affray.lab.map_svg.drawing import key, standalone
from affray.lab.map_svg.heat import heat_key, numbers, shades
from affray.lab.map_svg.shapes import centre
from affray.lab.results import amount
from affray.lab.simulation import Simulation

SHOWN_WHOLE = 26  # the most columns or rows
AROUND = 3.5  # cell widths that the picture of a larger map shows beyond the figures
MOST_NAMED = 3


class Heat(NamedTuple):
    kind: str  # stand, hit or fall
    title: str
    means: dict[str, float]  # per fight, by cell

    @property
    def summary(self) -> str:
        """The total and the commonest cells, for those who cannot see the map too."""
        if not self.means:
            return msg("{where}: in none of the simulated fights", where=self.title)
        total = msg("{where}: {mean} a fight", where=self.title, mean=amount(sum(self.means.values())))
        most = sorted(self.means, key=lambda cell: -self.means[cell])[:MOST_NAMED]
        cells = msg("most often on {cells}", cells=and_list(most))
        # The total of standing is only heroes times rounds.
        return Joined([self.title, cells], ": ") if self.kind == "stand" else Joined([total, cells], ", ")


def heats_of(result: Simulation) -> list[Heat]:
    """Empty without a map."""
    if result._map is None:
        return []
    heats = [
        Heat("stand", msg("Where the party stands"), {}),
        Heat("hit", msg("Where the party is hit"), {}),
        Heat("fall", msg("Where the party falls"), {}),
    ]
    for kind, _, means in heats:
        for side in result._map.party_sides:
            for cell, mean in getattr(result.places[side], kind).items():
                means[cell] = means.get(cell, 0) + mean
    return heats


def heat_layers(view: MapView, heat: Heat) -> tuple[Markup, Markup]:
    """What goes below the tokens, and what goes above them."""
    covered = {cell for token in view.fighters for cell in token.covers}
    return shades(view, heat.means), numbers(view, heat.means, covered)


def heat_pictures(result: Simulation) -> list[tuple[str, Markup]]:
    """A title and a picture with its key for each. They need the style sheets of maps and of heat."""
    heats = [heat for heat in heats_of(result) if heat.means]
    if result._map is None or not heats:
        return []
    view, teams = result._map.view, result._map.teams
    xs, ys = zip(*(centre(view, cell) for heat in heats for cell in heat.means), strict=True)
    around = AROUND if max(view.columns, view.rows) > SHOWN_WHOLE else inf
    window = min(xs) - around, min(ys) - around, max(xs) + around, max(ys) + around
    starts = {team: msg("start of {side}", side=and_list(map(ProperName, sides))) for team, sides in teams.items()}
    pictures = []
    for heat in heats:
        below, above = heat_layers(view, heat)
        drawn = standalone(view, heat.summary, window=window, marks=below, arrows=above)
        pictures.append((heat.summary, Markup(f'<div class="heat-map">{drawn}{heat_key()}{key(view, starts)}</div>')))
    return pictures
