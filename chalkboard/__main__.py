"""The `chalkboard` command: start the app, passing any flags on to Streamlit."""

import os
import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    package = Path(__file__).parent
    installed = package / "site" / "app.py"
    app = installed if installed.exists() else package.parent / "app.py"
    # A flag outranks the variable, so --server.address still opens the app to a network.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    cli.main(["run", str(app), *sys.argv[1:]], prog_name="streamlit")


if __name__ == "__main__":
    main()
