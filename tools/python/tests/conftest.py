import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def data():
    return ROOT / "tests" / "data"


@pytest.fixture(scope="session")
def games(data):
    return [json.loads(line) for line in (data / "games.jsonl").read_text().splitlines()]


@pytest.fixture(scope="session")
def endgames(data):
    return [json.loads(line) for line in (data / "endgames.jsonl").read_text().splitlines()]


@pytest.fixture(scope="session")
def binary():
    """Runs the binary that NINEFOLD names, or else the debug build, and reads its JSON lines."""
    program = os.environ.get("NINEFOLD", ROOT / "target" / "debug" / "ninefold")

    def run(*arguments):
        output = subprocess.check_output([program, *arguments], timeout=60)
        return [json.loads(line) for line in output.splitlines()]

    return run
