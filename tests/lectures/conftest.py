import shutil
from pathlib import Path

import pytest


@pytest.fixture
def sample(tmp_path):
    return Path(
        shutil.copy(Path(__file__).parents[1] / "samples/lecture-1.toml", tmp_path / "talk.toml")
    )
