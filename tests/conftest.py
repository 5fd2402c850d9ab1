import json
import os
from pathlib import Path

import pytest

import isogeny_tools._sage  # noqa: F401  (Sage must be loaded before any of its modules)


@pytest.fixture(scope="session")
def vectors():
    """Read a JSON file of the outside test vectors."""
    folder = os.environ.get("ISOGENY_TOOLS_VECTORS")
    if not folder:
        pytest.skip("ISOGENY_TOOLS_VECTORS does not name the folder of outside vectors")
    return lambda name: json.loads((Path(folder) / name).read_text())
