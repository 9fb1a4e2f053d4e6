"""A result as a notebook shows it: its main chart, and its tables."""

from affray.lab.balance import Balance
from affray.lab.comparison import Across, Comparison
from affray.lab.odds import Odds
from affray.lab.reports.adventure_page import page_of
from affray.lab.reports.charts import MOST_COMPARED, charts_of
from affray.lab.reports.comparison_pages import across_page, comparison_page, ranking_page
from affray.lab.reports.html import Charted, rendered
from affray.lab.reports.odds_pages import odds_page
from affray.lab.reports.pages import Page
from affray.lab.reports.variant_pages import balance_page, sweep_page
from affray.lab.simulation import Simulation
from affray.lab.sweep import Sweep


def notebook_html(result: Charted | Odds) -> str:
    """A fragment with no style sheet, since one would apply to the whole notebook."""
    if isinstance(result, Odds):
        return rendered("notebook.html", page=odds_page(result), charts=[])
    return rendered("notebook.html", page=_page(result), charts=charts_of(result)[:1])


def _page(result: Charted) -> Page:
    match result:
        case Simulation():
            return page_of(result)
        case Comparison():
            return comparison_page(result) if len(result.variants) <= MOST_COMPARED else ranking_page(result)
        case Across():
            return across_page(result)
        case Sweep():
            return sweep_page(result)
        case Balance():
            return balance_page(result)
