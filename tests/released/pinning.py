"""Describes the public interface as data, and says what a later description has lost.

To pin a release, run `python tests/released/pinning.py NAME` with that release installed, and
commit the NAME.json that it writes beside this file. A pin is never edited afterwards.
"""

import ast
import contextlib
import csv
import dis
import enum
import functools
import importlib
import inspect
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
STORED = HERE / "stored"
PACKAGES = ("pacspec", "paclearn", "paccheck", "pacproofs")
EXPORTING = (
    *PACKAGES,
    *(f"pacspec.{each}" for each in ("logic", "strategies", "efficiency")),
    *("paclearn.fast", "paclearn.shattering", "paccheck.pictures", "paccheck.cli"),
)
"""Modules whose `__all__` is pinned."""
BUILT_ON = (
    *(f"pacspec.{each}" for each in ("bounds", "definitions", "agnostic")),
    *(f"pacspec.logic.{each}" for each in ("axioms", "pac", "vocabulary", "classes", "shattering")),
    *(
        f"paclearn.{each}"
        for each in ("challenges", "colouring", "deciding", "parity", "proper_dnf")
    ),
)
"""Modules of which every public name that they define is pinned."""
BARE = (
    "paclearn.proper_dnf.SolverError",
    "pacproofs.foundations.learnability.by_occam",
    "pacproofs.foundations.learnability.pac_theorem",
)
"""Names that the documentation gives without their module, and that nothing above covers."""
INTERNAL = {"check().counterexample": {"asked", "attempt", "lines", "we_chose_m"}}
"""Members of returned objects that serve the checker alone."""
EVIDENCE = ("assumed", "sampled", "witness", "exhaustive", "symbolic", "proved")
"""From the weakest to the strongest."""
OPERATOR = re.compile(
    r"__(call|bool|len|iter|contains|getitem|invert|neg|r?(add|sub|mul|truediv|pow|and|or|xor))__"
)


# Names and signatures


def resolve(name):
    """The object that `module` or `module:attribute.attribute` names."""
    module, _, attributes = name.partition(":")
    return functools.reduce(
        getattr, filter(None, attributes.split(".")), importlib.import_module(module)
    )


def signature(function):
    """The parameters as in a `def`, with `…` for a default that is not a simple value."""
    words, parameters = [], list(inspect.signature(function).parameters.values())
    for each in parameters:
        if each.kind is each.KEYWORD_ONLY and not any(word[0] == "*" for word in words):
            words.append("*")
        word = {each.VAR_POSITIONAL: "*", each.VAR_KEYWORD: "**"}.get(each.kind, "") + each.name
        if each.default is not each.empty:
            word += "=" + (repr(each.default) if _is_simple(each.default) else "…")
        words.append(word)
    if count := sum(each.kind is each.POSITIONAL_ONLY for each in parameters):
        words.insert(count, "/")
    return words


def _is_simple(value):
    if type(value) is tuple:
        return all(map(_is_simple, value))
    return value is None or type(value) in (bool, int, float, str)


def _parsed(words):
    """The names that a call may give by position, those by keyword, and the default of each."""
    names = [word.partition("=")[0] for word in words]
    star = next((i for i, name in enumerate(names) if name[0] == "*"), len(names))
    slash = names.index("/") if "/" in names else 0
    defaults = {
        n: w.partition("=")[2] for n, w in zip(names, words, strict=True) if n[0] not in "*/"
    }
    return (
        [n for n in names[:star] if n in defaults],
        [n for n in names[slash:] if n in defaults],
        defaults,
    )


def signature_breaks(old, new):
    """The ways in which a call that suited the old parameters may not suit the new."""
    (places, keywords, defaults), (new_places, new_keywords, new_defaults) = map(
        _parsed, (old, new)
    )
    now_called = dict(zip(places, new_places, strict=False)) | {name: name for name in keywords}
    found = [f"{name} is no longer a keyword" for name in keywords if name not in new_keywords]
    for place, name in enumerate(places):
        if new_places[place : place + 1] != [now_called.get(name)]:
            found.append(f"{name} is no longer in place {place + 1}")
    for name, default in defaults.items():
        now = new_defaults.get(now_called.get(name), default)
        if default and now != default and not (default == "…" and now):
            found.append(f"the default of {name} is no longer {default}")
    for name, default in new_defaults.items():
        if not default and name not in now_called.values():
            found.append(f"{name} is new and required")
    for rest in (r"\*\w+", r"\*\*\w+"):
        had, has = ([word for word in each if re.fullmatch(rest, word)] for each in (old, new))
        if had and not has:
            found.append(f"{had[0]} is gone")
        elif had and rest == r"\*\w+" and len(new_places) > len(places):
            found.append(f"a new parameter takes the first of {had[0]}")
    return found


def _is_ours(value):
    return str(getattr(value, "__module__", "")).partition(".")[0] in PACKAGES


def _fields(cls):
    """Attributes that an instance has, though its class may not."""
    names = set(getattr(cls, "__dataclass_fields__", ()))
    for base in filter(_is_ours, cls.__mro__):
        if inspect.isfunction(start := vars(base).get("__init__")):
            steps = dis.get_instructions(start)
            names |= {step.argval for step in steps if step.opname == "STORE_ATTR"}
    return names


def _method_signature(cls, name):
    """Without `self`, and None for what is no method."""
    member = inspect.getattr_static(cls, name, None)
    if isinstance(member, staticmethod | classmethod):
        return signature(getattr(cls, name))
    if name not in _fields(cls) and inspect.isfunction(inspect.unwrap(member)):
        return signature(functools.partial(member, None))
    return None


def _members(cls, internal=()):
    names = _fields(cls).union(*(vars(base) for base in cls.__mro__ if _is_ours(base)))
    methods, attributes = {}, []
    for name in sorted(names):
        if name in internal or (name[0] == "_" and not OPERATOR.fullmatch(name)):
            continue
        is_called = name[0] != "_" or name == "__call__"
        if is_called and (words := _method_signature(cls, name)) is not None:
            methods[name] = words
        else:
            attributes.append(name)
    return {key: each for key, each in [("methods", methods), ("attributes", attributes)] if each}


def describe(value):
    """What a program may rely on: how to call the value, and the members of a class."""
    if not inspect.isclass(value):
        if not inspect.isroutine(value) or not _is_ours(value):
            return {}
        return {"call": signature(value)}
    if not _is_ours(value):
        return {}
    found = _members(value)
    if issubclass(value, BaseException):
        found["caught as"] = next(b.__name__ for b in value.__mro__ if b.__module__ == "builtins")
    is_made = any({"__init__", "__new__"} & set(vars(b)) for b in value.__mro__ if _is_ours(b))
    if is_made and not getattr(value, "_is_protocol", False) and not issubclass(value, enum.Enum):
        found = {"call": signature(value), **found}
    return found


def breaks(pinned, value):
    """What the value has lost of its pinned description."""
    found = signature_breaks(pinned["call"], signature(value)) if "call" in pinned else []
    if "caught as" in pinned and pinned["caught as"] not in [b.__name__ for b in value.__mro__]:
        found.append(f"it is no longer a {pinned['caught as']}")
    for name in pinned.get("attributes", ()):
        if name not in dir(value) and name not in _fields(value):
            found.append(f"{name} is gone")
    for name, old in pinned.get("methods", {}).items():
        new = _method_signature(value, name)
        lost = ["it is no longer a method"] if new is None else signature_breaks(old, new)
        found += [f"{name}: {each}" for each in lost]
    return found


def _defined_in(module):
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                yield from (each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def _split(dotted):
    """Puts the colon after the longest part that is a module."""
    parts = dotted.split(".")
    for count in range(len(parts), 0, -1):
        with contextlib.suppress(ModuleNotFoundError):
            importlib.import_module(module := ".".join(parts[:count]))
            return f"{module}:{'.'.join(parts[count:])}".rstrip(":")
    raise ModuleNotFoundError(dotted)


def _documented(root):
    start = rf"\b(?:{'|'.join(PACKAGES)})"
    pages = [root / "README.md", *root.glob("docs/**/*.md")]
    for path in [*pages, *root.glob("docs/examples/**/*.py")]:
        text = path.read_text("utf-8")
        yield from re.findall(rf"{start}(?:\.\w+)+", text)
        for module, names in re.findall(rf"from ({start}[\w.]*) import (\([^)]*|.*)", text):
            yield module
            for name in re.findall(r"(\w+)(?: as \w+)?", names):
                yield f"{module}.{name}"
                if inspect.ismodule(resolve(f"{module}:{name}")):
                    used = re.findall(rf"(?<![\w./]){name}\.(?!md\b|py\b)(\w+)", text)
                    yield from (f"{module}.{name}.{each}" for each in used)


def public_names(root):
    """Each pinned name, with its description."""
    names = {f"{module}:{name}" for module in EXPORTING for name in resolve(module).__all__}
    for module in BUILT_ON:
        names |= {f"{module}:{name}" for name in _defined_in(resolve(module)) if name[0] != "_"}
    for name in map(_split, [*_documented(root), *BARE]):
        names.add(re.sub(r"(:\w+)\..*", r"\1", name))  # A member is pinned with its class.
    for path in Path(resolve("pacproofs.foundations").__file__).parent.glob("[a-z]*.py"):
        names.add(f"pacproofs.foundations.{path.stem}")
    names |= {name.partition(":")[0] for name in names}
    return {name: describe(resolve(name)) for name in sorted(names)}


def returned(folder):
    """The classes of what documented calls return, where no public module names them."""
    import paccheck
    import pacspec
    from paclearn import elimination, fast
    from paclearn.colouring import Graph
    from paclearn.fast.colouring import colour_by_learning
    from paclearn.parity import parity_circuit
    from paclearn.shattering import shatters, vc_dimension
    from pacspec.logic import axioms
    from pacspec.steps import count_steps

    verdict = paccheck.check(lambda ex, n: lambda x: True, "conjunctions")
    (folder / "nobody" / "ada").mkdir(parents=True)
    (folder / "nobody" / "ada" / "answers.toml").write_text('q3 = "x1"\n')
    rubric = STORED / "course" / "rubric.toml"
    values = {
        "check().counterexample": verdict.counterexample,
        "check().tried[0]": verdict.tried[0],
        "grade()": paccheck.grade(rubric, folder / "nobody", out=folder / "out", jobs=1),
        "Scheme.minimise()": pacspec.SCHEMES["dnf"].minimise(pacspec.Formula("x1"), 1),
        "vc_dimension()": vc_dimension(pacspec.CONJUNCTIONS, n=1),
        "shatters()": shatters(pacspec.RECTANGLES, [(0, 0)]),
        "check_definition()": pacspec.check_definition(pacspec.FINAL, elimination),
        "count_steps()": count_steps(lambda: None),
        "colour_by_learning()": colour_by_learning(Graph(2, [(0, 1)])),
        "pack()": fast.pack([[0, 1]]),
        "parity_circuit()": parity_circuit(2),
        "a symbol": axioms.exp,
    }
    return {name: type(value) for name, value in values.items()}


def catalogues():
    """The names that select a class, an oracle or a scheme."""
    return {
        name: list(resolve(name))
        for name in ("paclearn:PROBLEMS", "pacspec:ORACLES", "pacspec:SCHEMES")
    }


# The command line


def run(*words):
    """The exit status of `pacspec WORDS`, and what it printed."""
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        status = resolve("paccheck.cli:main")([str(word) for word in words])
    return status, printed.getvalue()


def run_pytest(folder, *words):
    """Runs pytest in a process of its own, which imports what this one does."""
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *map(str, words)]
    path = os.pathsep.join([str(HERE), *(str(Path(each).resolve()) for each in sys.path)])
    variables = os.environ | {"PYTHONPATH": path, "PYTEST_ADDOPTS": "", "PYTHONUTF8": "1"}
    return subprocess.run(command, cwd=folder, env=variables, capture_output=True, encoding="utf-8")


def _rows(text, heading):
    """The rows under a heading of a help text, each as its first column and the rest."""
    section = re.search(rf"^{heading}:\n((?:  .*\n)+)", text, re.MULTILINE | re.IGNORECASE)
    rows = re.split(r"^  (?=\S)", section[1], flags=re.MULTILINE)[1:] if section else []
    columns = (row.replace("\n", "  ").partition("  ") for row in rows)
    return [(first, " ".join(rest.split())) for first, _, rest in columns]


def command(name):
    """A command's arguments and flags, in the notation of `signature`."""
    status, text = run(*name.split()[1:], "--help")
    assert status == 0, f"there is no command {name}"
    words = [
        f"argument{place}" + "=…" * ("required]" not in rest)
        for place, (_, rest) in enumerate(_rows(text, "Arguments"), start=1)
    ]
    words += ["*"]
    for first, rest in _rows(text, "Options"):
        stated = re.search(r"\[default: ([^];]+)", rest)
        default = (
            "" if "required]" in rest else "=" + (stated[1].replace(" ", "") if stated else "…")
        )
        value = "" if first.split()[-1].startswith("-") else " VALUE"
        words += [flag + value + default for flag in re.findall(r"(?<!\S)--?[\w-]+", first)]
    return words


def commands():
    names = ["pacspec", *(f"pacspec {name}" for name, _ in _rows(run("--help")[1], "Commands"))]
    return {name: command(name) for name in names}


def plugin_flags(folder):
    rows = _rows(run_pytest(folder, "--help").stdout, "pacspec")
    return [re.sub(r"[= ].*", " VALUE", first) for first, _ in rows]


def definitions():
    """The shipped definitions that the help of `--definition` lists."""
    rows = _rows(run("check", "--help")[1], "Options")
    listing = next(rest for first, rest in rows if first.startswith("--definition"))
    return listing.replace("- ", "-").partition(" or FILE")[0].split(", ")


# What is printed and written


def key_paths(value, prefix=""):
    """Every key of a JSON value, as in `counterexample.distribution[].point`."""
    if isinstance(value, list):
        return {path for each in value for path in key_paths(each, f"{prefix}[]")}
    paths = set()
    for key, each in value.items() if isinstance(value, dict) else ():
        path = f"{prefix}.{key}".removeprefix(".")
        paths |= {path, *key_paths(each, path)}
    return paths


def lost(pinned, present):
    return sorted(set(pinned) - set(present))


def read_json(path):
    return json.loads(path.read_bytes())


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _columns(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return dict.fromkeys(next(csv.reader(file)), "")


def _printed(*words):
    return json.loads(run(*words, "--json")[1])


def _file(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def _small_commands(folder):
    sizes = "--epsilon", "0.1", "--delta", "0.05"
    table = _file(folder / "table.csv", "a,b,label\n" + "1,1,1\n1,0,1\n0,1,0\n0,0,0\n" * 30)
    conflict = _file(folder / "conflict.csv", "a,b,label\n1,0,1\n0,1,1\n0,0,0\n")
    points = _file(folder / "points.csv", "a,b\n1,1\n")
    return {
        "bad input": _printed("bound"),
        "bound --class": _printed("bound", "--class", "conjunctions", "-n", 10, *sizes),
        "bound --hypotheses": _printed("bound", "--hypotheses", 100, *sizes),
        "bound --claim": _printed("bound", "--class", "rectangles", "--claim", "4/eps ln(4/delta)"),
        "learn": _printed("learn", table, "--class", "conjunctions", "--predict", points),
        "learn, with a conflict": _printed("learn", conflict, "--class", "conjunctions"),
        "size": _printed("size", "x1 ^ x2", "--scheme", "dnf"),
        "reduce": _printed("reduce", _file(folder / "graph.col", "p edge 2 1\ne 1 2\n")),
        "game": _printed("game", "--plot", folder / "game.svg"),
    }


def _checks(folder):
    learners, found = STORED / "oracles" / "learners.py", {}
    hasty = STORED / "course" / "cohort" / "ada" / "conj.py"
    for oracle, learner in [
        ("ex", hasty),
        ("rcn", f"{learners}:eliminate"),
        ("sq", f"{learners}:compares_with_zero"),
    ]:
        saved = folder / f"{oracle}.json"
        options = "--class", "conjunctions", "--oracle", oracle, "--save", saved
        found[f"check --oracle {oracle}"] = _printed("check", learner, *options)
        found[f"saved under {oracle}"] = read_json(saved)
    return found | {"replay": _printed("replay", folder / "ex.json")}


def _grading(folder):
    course = STORED / "course"
    printed = _printed(
        "grade", course / "rubric.toml", course / "cohort", "--out", folder, "--jobs", 1
    )
    return {
        "grade": printed,
        "results": [read_json(path) for path in folder.glob("results/*.json")],
        "grades.csv": read_csv(folder / "grades.csv")[0],
        "review.csv": _columns(folder / "review.csv"),
    }


def _gradescope(folder):
    course, packed = STORED / "course", folder / "autograder.zip"
    printed = _printed("gradescope", course / "rubric.toml", "--out", packed)
    with zipfile.ZipFile(packed) as archive:
        archive.extractall(folder / "source")
    shutil.copytree(course / "cohort" / "ben", folder / "submission")
    # The total is written only while some answer awaits a person.
    _file(folder / "submission" / "answers.toml", 'q2 = "1.85/eps * ln(4/delta)"\n')
    (folder / "environment" / "bin").mkdir(parents=True)
    _file(folder / "environment/bin/python", f'#!/bin/sh\nexec "{sys.executable}" "$@"\n').chmod(
        0o755
    )
    variables = os.environ | {"AUTOGRADER_ROOT": str(folder)}
    subprocess.run(["bash", folder / "source" / "run_autograder"], env=variables, check=True)
    return {"gradescope": printed, "results.json": read_json(folder / "results" / "results.json")}


def _ledger(folder):
    false = 'import pacproofs\n@pacproofs.checked("false", "witness")\ndef claim(): assert 0\n'
    run_pytest(folder, _file(folder / "test_false.py", false), "--ledger", "failed.json")
    return {
        "ledger": stored_claims_again(folder),
        "ledger of a failure": read_json(folder / "failed.json"),
    }


def stored_claims_again(folder):
    """A new ledger of the claims in the stored one."""
    ids = [each["id"] for each in read_json(STORED / "ledger-format-1.json")["claims"]]
    run_pytest(folder, "--pyargs", "pacproofs", "-k", " or ".join(ids), "--ledger", "ledger.json")
    return read_json(folder / "ledger.json")


OUTPUTS = {
    "small commands": _small_commands,
    "checks": _checks,
    "grading": _grading,
    "gradescope": _gradescope,
    "ledger": _ledger,
}


def keys(group, folder):
    """The key paths of each output of a group of runs."""
    return {name: sorted(key_paths(each)) for name, each in OUTPUTS[group](folder).items()}


# Claims


def pytest_collection_finish(session):
    """As a plugin, this module writes down the evidence that each collected claim declares."""
    kind = type(resolve("pacproofs:proved")("any")(lambda: None))
    values = [each for item in session.items for each in vars(item.parent.obj).values()]
    declared = {each.id: each.evidence for each in values if isinstance(each, kind)}
    _file(
        Path("claims.json"),
        json.dumps({item.name: declared.get(item.name) for item in session.items}),
    )


def claims(folder):
    """The evidence of each shipped claim. A claim fails unless it gives what it declares."""
    done = run_pytest(folder, "--pyargs", "pacproofs", "--collect-only", "-p", "pinning")
    assert done.returncode == 0, done.stdout + done.stderr
    return dict(sorted(read_json(folder / "claims.json").items()))


def weakened(pinned, present):
    strength = {evidence: place for place, evidence in enumerate(EVIDENCE)}
    return [id for id, was in pinned.items() if strength.get(present.get(id), -1) < strength[was]]


# Making a pin


def make_pin(root, scratch):
    def folder():
        return Path(tempfile.mkdtemp(dir=scratch))

    return {
        "names": public_names(root),
        "__all__": {module: sorted(resolve(module).__all__) for module in EXPORTING},
        "returned": {
            name: _members(cls, INTERNAL.get(name, ())) for name, cls in returned(folder()).items()
        },
        "catalogues": catalogues(),
        "definitions": definitions(),
        "commands": commands(),
        "pytest flags": plugin_flags(folder()),
        **{f"keys of {group}": keys(group, folder()) for group in OUTPUTS},
        "claims": claims(folder()),
    }


def pin_text(pin):
    """JSON with one line for each pinned thing."""
    dump, sections = functools.partial(json.dumps, ensure_ascii=False), []
    for title, section in pin.items():
        text = dump(section)
        if isinstance(section, dict):
            text = (
                "{\n" + ",\n".join(f"  {dump(k)}: {dump(v)}" for k, v in section.items()) + "\n }"
            )
        sections.append(f" {dump(title)}: {text}")
    return "{\n" + ",\n".join(sections) + "\n}\n"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        made = pin_text(make_pin(HERE.parents[1], temporary))
    with (HERE / f"{sys.argv[1]}.json").open("x", encoding="utf-8") as destination:
        destination.write(made)
