"""`salvo serve`: the table in a browser."""

import gc
import secrets
import socket
import sys
from pathlib import Path

import click

from salvo.cli import completion
from salvo.cli.options import flag
from salvo.cli.output import show
from salvo.core.errors import InvalidError
from salvo.core.words import within

PORT = 8642


def _network_address() -> str:
    """Return this machine's address on its local network."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            # This only asks the routing table: a UDP socket sends nothing to connect.
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return socket.gethostname().lower()
        address: str = probe.getsockname()[0]
        return address


@click.command()
@click.option("--port", default=PORT, metavar="N", help=f"{PORT} unless told; 0 picks a free one.")
@click.option(
    "--data",
    shell_complete=completion.files,
    type=Path,
    metavar="DIR",
    help="Where games and uploads are kept.",
)
@flag("--no-browser", "Don't open a browser.")
@flag("--share", "Let other devices on the local network join, with a link and a QR code.")
@click.option("--address", metavar="NAME", help="With --share, what those devices call this one.")
def serve(port: int, data: Path | None, no_browser: bool, share: bool, address: str | None) -> None:
    """Open the table in a browser."""
    import platformdirs
    import uvicorn

    from salvo.web.app import create_app
    from salvo.web.guard import LOOPBACK

    if address and not share:
        raise InvalidError("Only a shared table has an address. Add --share.")
    folder = data or platformdirs.user_data_path("salvo", appauthor=False)
    within(port, 0, 65535, "The port")
    try:
        listener = socket.create_server(("" if share else LOOPBACK[0], port))
    except OSError as error:
        raise InvalidError(
            f"Can't listen on port {port} ({error.strerror}). Try --port 0."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port = listener.getsockname()[1]
    token = secrets.token_urlsafe(16) if share else None
    host = (address.lower() if address else _network_address()) if share else LOOPBACK[0]
    query = f"?token={token}" if share else ""
    here, link = f"http://{LOOPBACK[0]}:{port}/{query}", f"http://{host}:{port}/{query}"
    app = create_app(folder, {*LOOPBACK, host}, token, link if share else None)
    show(f"Salvo is at {here}\nGames are kept in {folder}. Ctrl-C stops it.")
    if share:
        import segno

        show(f"Other devices: {link}")
        if "utf" in sys.stdout.encoding.lower():
            segno.make(link).terminal(compact=True)
    sys.stdout.flush()
    if not no_browser:
        import threading
        import webbrowser

        threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
    # Looking through all that has been imported for garbage would hold requests up for 30 ms.
    gc.freeze()
    gc.set_threshold(20_000)
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning", proxy_headers=False))
    try:
        server.run([listener])
    except KeyboardInterrupt:
        pass
