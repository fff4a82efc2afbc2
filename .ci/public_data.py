"""Check the installed `pacspec` command against public files with known answers.

Usage: python .ci/public_data.py DATA_FOLDER
"""

import json
import subprocess
import sys
from pathlib import Path

MOST_SPECIFIC_CONJUNCTIONS = {
    "conj_d4.txt": ("¬x3 ∧ x4", 3),
    "conj_d6.txt": ("¬x1 ∧ x2 ∧ x5 ∧ x6", 6),
    "enjoysport.csv": ("x1 = sunny ∧ x2 = warm ∧ x4 = strong", 4),
    "finds_header.csv": ("weather = sunny ∧ company = yes", 4),
}


def learn(table: Path, class_name: str) -> dict:
    command = ["pacspec", "learn", str(table), "--class", class_name, "--json"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} exited with {done.returncode}\n{done.stdout}{done.stderr}")
    return json.loads(done.stdout)


def main(folder: Path) -> int:
    failures = 0
    for name, (hypothesis, rows) in MOST_SPECIFIC_CONJUNCTIONS.items():
        answer = learn(folder / "tables" / name, "conjunctions")
        found = (answer["hypothesis"], answer["rows"], answer["epsilon"])
        # The one-literal clauses of the most specific 3-CNF are the most specific conjunction.
        clauses = learn(folder / "tables" / name, "3-term-dnf")["hypothesis"].split(" ∧ ")
        units = " ∧ ".join(clause for clause in clauses if "∨" not in clause)
        right = found == (hypothesis, rows, None) and units == hypothesis
        print(f"ok {name}" if right else f"FAILED {name}: {found}, {units}; expected {hypothesis}")
        failures += not right
    return int(failures > 0)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1])))
