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

CHROMATIC_NUMBERS = {
    "R50_1g.col": 3,
    "myciel3.col": 4,
    "mug88_1.col": 4,
    "1-FullIns_3.col": 4,
    "queen5_5.col": 5,
    "r125.1.col": 5,
    "homer.col": 13,
}


def pacspec(*arguments: str) -> dict:
    command = ["pacspec", *arguments, "--json"]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} exited with {done.returncode}\n{done.stdout}{done.stderr}")
    return json.loads(done.stdout)


def learn(table: Path, class_name: str) -> dict:
    return pacspec("learn", str(table), "--class", class_name)


def suits(colouring: dict, graph: Path) -> bool:
    """Checked against the file's own lines, with none of the product's code."""
    lines = [line.split() for line in graph.read_text("utf-8").splitlines() if line.strip()]
    (vertices,) = (int(words[2]) for words in lines if words[0] == "p")
    return (
        set(colouring) == {str(vertex + 1) for vertex in range(vertices)}
        and len(set(colouring.values())) <= 3
        and all(colouring[words[1]] != colouring[words[2]] for words in lines if words[0] == "e")
    )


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
    for name, colours in CHROMATIC_NUMBERS.items():
        graph = folder / "graphs" / name
        answer = pacspec("reduce", str(graph))
        right = answer["colourable"] is (colours <= 3) and (
            suits(answer["colouring"], graph) if colours <= 3 else answer["colouring"] is None
        )
        print(f"ok {name}" if right else f"FAILED {name}: {answer}; it needs {colours} colours")
        failures += not right
    return int(failures > 0)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1])))
