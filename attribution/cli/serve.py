"""Start the app for this computer alone."""

from pathlib import Path


def serve(port: int | None = None, *, browser: bool = True) -> None:
    """Serve the app on localhost until interrupted: on `port`, or on the first free one from 8501."""
    from streamlit.web import cli

    options = [
        "--server.address=localhost",
        "--server.allowedHosts=localhost",
        "--server.allowedHosts=127.0.0.1",
    ]
    if port is not None:
        options.append(f"--server.port={port}")
    if not browser:
        options.append("--server.headless=true")
    cli.main(["run", str(_script()), *options], prog_name="streamlit")


def _script() -> Path:
    """A wheel carries the app inside the package; a checkout has it beside the package."""
    package = Path(__file__).parents[1]
    bundled = package / "app" / "app.py"
    return bundled if bundled.exists() else package.parent / "app.py"
