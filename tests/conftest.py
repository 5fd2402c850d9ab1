import json
import os
from pathlib import Path

import pytest

import isogeny_tools._sage  # noqa: F401  (Sage must be loaded before any of its modules)


@pytest.fixture(scope="session")
def vector_folder():
    folder = os.environ.get("ISOGENY_TOOLS_VECTORS")
    if not folder:
        pytest.skip("ISOGENY_TOOLS_VECTORS does not name the folder of outside vectors")
    return Path(folder)


@pytest.fixture(scope="session")
def vectors(vector_folder):
    """Read a JSON file of the outside test vectors."""
    return lambda name: json.loads((vector_folder / name).read_text())
