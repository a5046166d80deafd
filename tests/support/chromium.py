"""Locates the Chromium that the tests and benchmarks use."""

import os
import shutil


def find_executable() -> str | None:
    """Return $FIFTEENTWO_BROWSER, else a system Chromium, else None for Playwright's bundled one.

    The headless shell is preferred, since it opens a page in a third of the time.
    """
    system_path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return os.environ.get("FIFTEENTWO_BROWSER") or system_path
