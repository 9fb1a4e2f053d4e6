"""The `serve` command, which runs the table in the browser."""

from contextlib import suppress
from typing import Annotated

import typer
from typer import Option

from affray.cli.options import Data
from affray.i18n import msg

app = typer.Typer()
USUAL_PORT = 8420
FLAGS = ("--port", "--lan", "--no-browser", "--data")  # a bare `affray` takes them too


@app.command(
    rich_help_panel=msg("At the table"), help=msg("Open the table in the browser. `affray` alone does the same.")
)
def serve(
    port: Annotated[
        int | None,
        Option(metavar="N", min=0, max=65535, help=msg("Default: {port}, or the next that is free.", port=USUAL_PORT)),
    ] = None,
    lan: Annotated[bool, Option("--lan", help=msg("Let players join from the local network."))] = False,
    no_browser: Annotated[bool, Option("--no-browser", help=msg("Only print the link."))] = False,
    data: Data = None,
) -> None:
    import gc
    import signal
    import threading
    import webbrowser

    from affray.cli.output import say, warn
    from affray.lab.workers.pool import Pool
    from affray.lab.workers.runner import warn_if_uncompiled
    from affray.table.storage.database import data_folder
    from affray.web.app_state import AppState
    from affray.web.previews import warm
    from affray.web.server import Server

    pool = Pool(low_priority=True)
    app_state = AppState(data_folder(data), pool)
    server = Server(app_state, range(USUAL_PORT, USUAL_PORT + 20) if port is None else [port])

    def ready(trouble: str) -> None:
        say(msg("Affray is running. This link gives full control as the GM, so keep it to yourself:"))
        say(f"\n  {server.link}\n")
        if trouble:
            warn(trouble)
        for link in app_state.lan.links[:1]:
            warn(msg("Players can join at {link}. Each fight's Players button shows its code.", link=f"{link}/join"))
        warn_if_uncompiled()
        warn(msg("Press Ctrl-C to stop. Everything is saved as you go."))
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=(server.link,), daemon=True).start()

    # A service manager stops the server with SIGTERM, which must shut the workers down as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            warm(pool)
            # Imported objects are never freed, and scanning them for garbage would sometimes delay a move.
            gc.freeze()
            # A move makes thousands of objects. At the usual thresholds every tenth move would wait for a full scan.
            gc.set_threshold(10_000, 10, 100)
            server.work(lan, ready)
    finally:
        app_state.store.close()
        pool.shutdown(cancel_futures=True)
