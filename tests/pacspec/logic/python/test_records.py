"""Named tuples, frozen dataclasses and other global objects, against CPython."""

import pytest
from against_cpython import kinds
from short_programs import kinds_below


@pytest.mark.parametrize(
    "body",
    [
        "return Span(a, b), Span(b), Span(high=a, low=b), Span.around(a), Span(a).around(b)",
        "return Span(0, 2)(a), a in Span(0, 2), ~Span(a, b), bool(Span(0))",
        "return len(Row(t)), Row(t)[1], list(Row(t)), 4 in Row(t), [x for x in Row(u)]",
        "return Pair(a, b).gap, Pair(a).swapped(), Pair.swapped(Pair(a, b)), Pair(a)[1], "
        "len(Pair(a))",
        "return Span(a) == Span(a), Span(a) == Span(b), Span(1, 2) == (1, 2), len({Span(a), "
        "Span(a)})",
        "return len(Row((lambda: 0,)))",
        "return Pair(1, 2)[:1], list(reversed(tuple(Pair(1, 2))))",
    ],
)
def test_it_agrees_with_cpython(tmp_path, body):
    assert kinds(tmp_path, body) == {"agrees"}


@pytest.mark.parametrize(
    ("above", "body"),
    [
        (
            "@frozen;class R:; x: int; scale = 3; @staticmethod; def double(y):;  return 2 * y",
            "return R(a).scale, R.scale, R.double(a), R(1).double(b)",
        ),
        (
            "@frozen;class R:; x: int; def __init__(self, y, z=1):;"
            "  object.__setattr__(self, 'x', y + z)",
            "return R(a), R(a, z=b)",
        ),
        (
            "@frozen;class R:; x: int; y: int; def __init__(self, x):;"
            "  object.__setattr__(self, 'x', x);  object.__setattr__(self, 'y', self.x + 1)",
            "return R(a).y",
        ),
        (
            "@frozen;class R:; x: int; def __len__(self):;  return self.x",
            "return len(R(0)), len(R(True))",
        ),
        ("@frozen;class R:; def __call__(self, x, *, y):;  return x - y", "return R()(a, y=b)"),
        ("@dataclass(frozen=True, slots=True);class R:; x: int", "return R(a).x"),
        ("@frozen;class R(abc.ABC):; x: int", "return R(a).x"),
        (
            "GLOBAL = Pair(1, Span(2)), frozenset([3]), Span(0, 5).__call__, 0.5",
            "return GLOBAL[0], GLOBAL[1], GLOBAL[2](a), GLOBAL[3]",
        ),
        (
            "@frozen;class R:; x: int; @functools.cached_property; def y(self):;  return 1;"
            "GLOBAL = R(2);GLOBAL.y",
            "return GLOBAL.x",
        ),
        ("GLOBAL = Span(2);vars(GLOBAL)['note'] = 1", "return GLOBAL.low"),
        ("GLOBAL = adder(2)", "return GLOBAL(a)"),
        ("f = lambda: 1", "return f()"),
        ("def f():; __x__, _y = 1, 2; return __x__ + _y", "return f()"),
        ("@frozen;class R:; size = len", "return R().size(t)"),
        ("class Outer:; @frozen; class R:;  x: int;R = Outer.R", "return R(a).x"),
    ],
)
def test_it_agrees_with_cpython_with_these_globals(tmp_path, above, body):
    assert kinds_below(tmp_path, above, body) == {"agrees"}


@pytest.mark.parametrize(
    "body",
    [
        "return Span.low",
        "return Pair(1).missing",
        "return Span(1).missing",
        "return Pair(1)()",
        "return ~Pair(1)",
        "return Span(1)[0]",
        "return len(Span(1))",
        "return list(Span(1))",
        "return Pair()",
        "return Span(1, 2, 3)",
        "x = Span(1);x.low = 0",
    ],
)
def test_what_raises_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"rightly unsafe"}


@pytest.mark.parametrize(
    ("above", "body"),
    [
        (
            "@frozen;class R:; x: int; y: int; def __init__(self, x):;"
            "  object.__setattr__(self, 'x', x)",
            "return R(a).y",
        ),
        (
            "@frozen;class R:; x: int; def __init__(self, x):;  object.__setattr__(self, 'x', x);"
            "  return 1",
            "return R(a)",
        ),
        ("@frozen;class R:; x: int; def __len__(self):;  return self.x", "return len(R(-1))"),
        ("@frozen;class R:; def __iter__(self):;  return [1]", "return list(R())"),
        (
            "def make():; k = 1; def get():;  return k; del k; return get;GLOBAL, k = make(), 5",
            "return GLOBAL()",
        ),
        ("GET = dict.get", "return GET([(1, 2)], 1)"),
        ("GET = dict.get", "return GET(a, 1)"),
        ("COUNT = list.count", "return COUNT(t, 1)"),
    ],
)
def test_what_raises_is_not_safe_with_these_globals(tmp_path, above, body):
    assert kinds_below(tmp_path, above, body) == {"rightly unsafe"}


@pytest.mark.parametrize(
    "body",
    [
        "return not Row(())",
        "return Pair.gap",
        "return Pair.left",
        "return Span.high",
        "return Span(1).__doc__",
        "return Span.__doc__",
        "return Pair(1).count(1)",
        "return int.from_bytes",
    ],
)
def test_what_has_no_meaning_here_is_not_safe(tmp_path, body):
    assert kinds(tmp_path, body) == {"needlessly unsafe"}


@pytest.mark.parametrize(
    ("above", "body"),
    [
        ("@frozen;class R:; @functools.cached_property; def x(self):;  return 1", "return R().x"),
        ("@dataclass(frozen=True, eq=False);class R:; x: int", "return R(1) == R(1)"),
        ("@dataclass;class R:; x: int;GLOBAL = R(1)", "return GLOBAL.x"),
        ("class R:; x = 1", "return R.x"),
        ("GLOBAL = frozenset([same])", "return 1 in GLOBAL"),
        ("GLOBAL = math.nan", "return GLOBAL == GLOBAL"),
        ("GLOBAL = math.nan", "return GLOBAL < 1"),
        ("@frozen;class R:; @property; def one(self):;  return 1", "return R.one == 1"),
        (
            "@frozen;class R:; def __iter__(self):;  return iter([(1, 2)]); def keys(self):;"
            "  return ()",
            "return dict(R())",
        ),
        ("class R(tuple):; def __len__(self):;  return 5;GLOBAL = R()", "return len(GLOBAL)"),
        ("class R(tuple):; pass;GLOBAL = R((1, 2))", "return len(GLOBAL)"),
        ("GLOBAL = frozenset([same])", "return any(x is None for x in GLOBAL)"),
    ],
)
def test_what_has_no_meaning_here_is_not_safe_with_these_globals(tmp_path, above, body):
    assert kinds_below(tmp_path, above, body) == {"needlessly unsafe"}


@pytest.mark.parametrize(
    "body",
    [
        "return Row(iter(t))",
        "return list(Row((lambda: 0,)))",
        "x = Span(1);object.__setattr__(x, 'low', 0);return x",
        "return str(Row([1]))",
    ],
)
def test_it_is_refused(tmp_path, body):
    assert kinds(tmp_path, body) == {"refused"}


@pytest.mark.parametrize(
    ("above", "body"),
    [
        ("@frozen;class R:; x: int; def __post_init__(self):;  same(self)", "return R(a)"),
        (
            "@frozen;class R:; x: int; def __post_init__(self):;  self.get(); def get(self):;"
            "  return 1",
            "return R(a)",
        ),
        ("@frozen;class R:; def __post_init__(self):;  self.x", "return R()"),
        (
            "@frozen;class R:; x: int; def __post_init__(self):;  object.__setattr__(self, 'y', 1)",
            "return R(a)",
        ),
        (
            "@frozen;class R:; def __post_init__(self):;  object.__setattr__(self, 'y', 1)",
            "return R()",
        ),
        (
            "@frozen;class R:; x: int; def __post_init__(self):;"
            "  object.__setattr__(self, 'x', 1, extra=2)",
            "return R(a)",
        ),
        (
            "@frozen;class R:; x: int; def __post_init__(self):;  int.__setattr__(self, 'x', 5)",
            "return R(a)",
        ),
        (
            "@frozen;class R:; x: object; def __post_init__(self):;  other = self.x;"
            "  object.__setattr__(other, 'low', 0)",
            "return R(Span(1))",
        ),
        ("@frozen;class R:; x: int; def __post_init__(self):;  self = 1", "return R(a)"),
        (
            "@frozen;class R:; x: int; def set(self):;  object.__setattr__(self, 'x', 5)",
            "r = R(a);r.set();return r",
        ),
        (
            "@frozen;class R:; x: object; def __post_init__(self):;  xs = [1];"
            "  object.__setattr__(self, 'x', xs);  xs.append(2)",
            "return R(a)",
        ),
        ("@frozen;class R:; x: int; __post_init__ = staticmethod(int)", "return R(a)"),
        ("@frozen;class R:; x: int; y: InitVar[int]", "return R(a, b)"),
        ("@frozen;class R:; x: int = field(default=1, init=False)", "return R()"),
        ("@frozen;class R:; x: int = field(default=1, compare=False)", "return R(1) == R(2)"),
        ("@frozen;class R:; x: tuple = field(default_factory=tuple)", "return R()"),
        ("@frozen;class R:; __call__ = staticmethod(abs)", "return R()(a)"),
        ("@frozen;class R:; def __eq__(self, other):;  return True", "return R() == 1"),
        ("@frozen;class R:; def __getattr__(self, name):;  return 1", "return R().x"),
        ("@dataclass;class R:; x: int", "return R(a).x"),
        ("@frozen;class R(abc.ABC):; @abc.abstractmethod; def f(self):;  pass", "return R()"),
        (
            "class Meta(type):; def __call__(cls):;  return 1;@frozen;class R(metaclass=Meta):;"
            " pass",
            "return R() == 1",
        ),
        ("class R(Pair):; pass", "return R(1).left"),
        ("class R(Span):; pass", "return R(1).low"),
        ("class R(NamedTuple):; x: int; def __len__(self):;  return 5", "return len(R(1))"),
        ("class R(NamedTuple):; x: int; def __bool__(self):;  return False", "return not R(1)"),
        ("async def f():; return 1", "return f() == 1"),
        ("f, g = (lambda: 1), (lambda: 2)", "return g()"),
        ("def f():; __x = 1; return __x", "return f()"),
        ("@frozen;class R:; __call__ = Pair", "return R()(a)"),
        ("@dataclass(eq=False);class R:; x: int", "return R(a).x"),
        (
            "f = lambda self: False;f.__qualname__ = 'R.__bool__';@frozen;class R:; __bool__ = f",
            "return not R()",
        ),
        ("exec('class R:\\n def __bool__(self): return False');R = frozen(R)", "return not R()"),
    ],
)
def test_it_is_refused_with_these_globals(tmp_path, above, body):
    assert kinds_below(tmp_path, above, body) == {"refused"}
