"""Where the tests find the project's files."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs" / "examples"
STORED = ROOT / "tests" / "stored"
ZOO = ROOT / "tests" / "zoo"
