"""Seeded random programs in the subset of Python that `docs/reference/python.md` describes.

In a template, `$int` is an expression of that kind, and `$int:xy` is one that may also use the
integers x and y. `@int` is a local variable of that kind. `$block` and `$body` are statements,
and those of a `$body` may leave its loop. A few templates are outside the subset on purpose.
"""

import random
import re
import textwrap

HEADER = """\
import functools
import math
import operator
from fractions import Fraction

from program_parts import *

"""
SIGNATURE = "def program(a, b, q, flag, t, u, ex):"


def _table(**kinds):
    return {kind: re.split(r"\s*(?:;;|\n)\s*", text.strip()) for kind, text in kinds.items()}


LEAVES = _table(
    int="a ;; b ;; a ;; b ;; 0 ;; 1 ;; 2 ;; (-1) ;; 3 ;; len(t)",
    small="a ;; b ;; len(t) ;; len(u) ;; 2 ;; 3 ;; 5",
    index="0 ;; 0 ;; -1 ;; -1 ;; 1 ;; -2 ;; flag",
    divisor="2 ;; 3 ;; (-2) ;; (-3) ;; b",
    number="q ;; q ;; a ;; flag",
    extended="q ;; a ;; math.inf ;; (-math.inf) ;; float('inf')",
    bool="flag ;; (a < b) ;; (b > 0) ;; (a % 2 == 0) ;; (q <= a)",
    test="flag ;; (a < b) ;; t ;; a ;; (b > 0)",
    tuple="t ;; u ;; t ;; u ;; (a, b) ;; LIMITS ;; ()",
    list="list(t) ;; list(u) ;; [a, b] ;; [] ;; [1]",
    set="set(t) ;; set(u) ;; {a, b} ;; set() ;; {1}",
    sequence="$tuple ;; $tuple ;; $list",
    ordered="$tuple ;; $tuple ;; $list ;; range($small)",
    iterable="$ordered ;; $ordered ;; $set",
    rows="list(zip(t, u)) ;; [(a, b)] ;; list(enumerate(t))",
    grid="[[a, b], [0, 1]] ;; [[x, 1] for x in t] ;; [list(t) for _ in range(2)] ;; ([[a, b]] * 2)",
    dict="dict(enumerate(t)) ;; {} ;; {0: a, 1: b} ;; {x: a for x in range(3)} ;; {'k': a, 1: 2}",
    entry="0 ;; 1 ;; 2 ;; flag ;; a ;; 'k'",
    pair="Pair(a, b) ;; Pair(b)",
    span="Span(a, b) ;; Span(b)",
    function="abs ;; scaled ;; adder(a)",
    key="$int ;; None ;; 'yes' ;; $bool ;; $number ;; $tuple ;; math.inf",
    any="$int ;; None ;; 'yes' ;; '' ;; $bool ;; $number ;; $tuple ;; $list ;; $extended",
)

EXPRESSIONS = _table(
    int="""
        ($int + $int) ;; ($int - $int) ;; ($int * $int) ;; (-$int) ;; ($int + $bool)
        ($int // $divisor) ;; ($int % $divisor) ;; ($int ** 2) ;; divmod($int, $divisor)[$index]
        ($int if $test else $int) ;; ($int or $int) ;; ($int and $int) ;; abs($int)
        $sequence[$index] ;; len($sequence) ;; len($set) ;; len(range($small, $small))
        sum($iterable) ;; sum($int:x for x in $ordered if $test:x) ;; sum(sorted($iterable))
        sum($int:xy for x in $ordered for y in range(x % 3) if $test:xy)
        min($int, $int) ;; max($int, $int, $int) ;; max($iterable) ;; min($iterable, default=$int)
        max($ordered, key=lambda x: $int:x, default=$int) ;; min($int, $int, key=$function)
        min($ordered, key=$function, default=0) ;; max($rows, key=sum, default=(0, 1))[1]
        int($number) ;; math.floor($number) ;; math.ceil($number) ;; operator.index($bool)
        math.ceil(math.log(abs($int) + 1)) ;; $function($int) ;; (lambda x, y=$int: $int:xy)($int)
        scaled($int, shift=$int) ;; scaled(*$pair) ;; first_above($ordered, $int)
        $pair.left ;; $pair.gap ;; $pair[$index] ;; $span.high ;; $span($int) ;; len(Row($tuple))
        Row($tuple)[0] ;; ex() ;; ex() ;; sum(ex() for _ in range($small))
        (+$bool) ;; round($number) ;; ($int % 2 ^ $bool) ;; ($bool & $int % 2)
        sum($ordered, $int)
        int($int ** ($int % 3)) ;; next(iter($iterable), $int)
        next(x for x in $ordered if $test:x)
        functools.reduce(lambda x, y: $int:xy, $sequence, $int) ;; max(*$sequence) ;; len($dict)
        functools.reduce(operator.add, $sequence) ;; $list.count($int) ;; $tuple.index($int)
        $dict[$entry] ;; $dict.get($entry, $int) ;; sum($dict.values()) ;; $grid[$index][$index]
        len({(x % 2, y) for x in $ordered for y in (0, 1)}) ;; sorted($iterable)[$index]
    """,
    small="($int % 4) ;; min($int, 4)",
    index="($int % 2) ;; (abs($int) // 2)",
    divisor="($int or 2) ;; (-1 - abs($int))",
    number="""
        ($number + $number) ;; ($number - $int) ;; ($number * $number) ;; abs($number) ;; $int
        min($number, $number) ;; ($number if $test else $int) ;; ($number ** 2) ;; $quotient
        sum(x * $number for x in $ordered) ;; max((x * q for x in $ordered), default=$number)
    """,
    extended="""
        min($extended, $number) ;; max($extended, $extended) ;; (-$extended) ;; abs($extended)
        ($extended + $number) ;; ($extended - $extended) ;; ($extended if $test else $number)
        min($iterable, default=math.inf)
    """,
    bool="""
        ($int < $int) ;; ($int == $int) ;; ($int <= $number < $int) ;; ($number != $number)
        ($extended >= $extended) ;; ($extended > $int) ;; (not $test) ;; bool($any)
        ($bool and $bool) ;; ($bool or $bool) ;; ($any == $any) ;; (same($any) is None)
        ($sequence == $sequence) ;; ($rows != $rows) ;; ($pair == $tuple) ;; ($span == $span)
        ($int in $iterable) ;; ($key not in $set) ;; (($int, $int) in $rows) ;; ($int in $span)
        ($set <= $set) ;; ($set >= $set) ;; ($set == $set) ;; any($iterable) ;; all($ordered)
        all($test:x for x in $iterable) ;; any($test:xy for x in $iterable for y in $iterable)
        isinstance($any, int) ;; isinstance($any, (tuple, str)) ;; (type($any) is bool)
        isinstance($number, Fraction | float) ;; any(ex() > 0 for _ in range($small))
        (same($any) is True) ;; ($bool ^ $bool) ;; math.isinf($extended) ;; ($entry in $dict)
        $set.issubset($iterable) ;; $set.isdisjoint($iterable) ;; $set.issuperset($iterable)
        bool($dict) ;; all($test:xy for x, y in enumerate($dict.values()))
    """,
    test="$bool ;; $bool ;; $bool ;; $bool ;; $any ;; $sequence ;; $set ;; ($test and $test)",
    tuple="""
        ($int,) ;; ($int, $int, $int) ;; ($tuple + $tuple) ;; (*$ordered, $int) ;; tuple($ordered)
        $tuple[$int:] ;; $tuple[:$int] ;; $tuple[$int:$int] ;; (($int,) * $small) ;; $pair[:]
        ($tuple if $test else $tuple) ;; ($tuple or $tuple) ;; tuple($int:x for x in $ordered)
        tuple(Row($tuple)) ;; $tuple[::-1] ;; $tuple[$int:$int:2] ;; $tuple[$int:$int:-2]
    """,
    list="""
        [$int, $int] ;; ([$int] * $small) ;; ($list + $list) ;; list($ordered) ;; $list[$int:$int]
        [$int:x for x in $ordered] ;; [$int:x for x in $ordered if $test:x] ;; same($list)
        [x for x in $ordered if $test:x if $test:x] ;; [$int:xy for x, y in $rows]
        [$int:xy for x in $ordered if $test:x for y in $ordered:x] ;; ($list or $list)
        [ex() for _ in range($small)] ;; list(map($function, $ordered)) ;; sorted($set)[:1]
        list(map(scaled, $ordered, $ordered)) ;; running_totals($ordered) ;; [*$ordered, *$ordered]
        ($list if $test else $list) ;; sorted($iterable, key=$function)[:2]
        ($small * [$int, $int]) ;; $list.copy() ;; sorted($ordered, key=$function, reverse=$bool)
        [$int:xy for x in $ordered for y in ($int, 1)] ;; [min(x) for x in zip(*$grid)]
        [$int:xy for x in (0, $int) for y in $ordered] ;; list($dict.values())
        doubled_list($list)
    """,
    set="""
        {$int, $int} ;; set($iterable) ;; ($set | $set) ;; ($set & $set) ;; ($set - $set)
        {$int:x for x in $iterable} ;; {x for x in $iterable if $test:x} ;; ($set & {$number})
        {$int:xy for x in $iterable for y in $ordered} ;; (frozenset($iterable) | $set)
        ($set if $test else $set) ;; $set.union($iterable) ;; $set.intersection($iterable, $set)
        $set.difference($iterable) ;; $set.copy()
    """,
    sequence="$tuple ;; $list",
    ordered="""
        $tuple ;; $list ;; $tuple ;; $list ;; range($small, $small) ;; range($small, -1, -1)
        ($int:x for x in $ordered) ;; (x for x in $sequence if $test:x) ;; doubled($ordered)
        map(lambda x: $int:x, $ordered) ;; reversed($sequence) ;; range($int, $int, 2)
        filter(lambda x: $test:x, $ordered) ;; filter(None, $sequence) ;; range($int, $int, -3)
    """,
    grid="""
        [[$int:x, x] for x in $ordered] ;; [$list, $list] ;; list($grid) ;; ($grid + $grid)
        [list(x) for x in $grid] ;; ([$list] * $small) ;; [list(x) for x in zip(*$grid)]
    """,
    dict="""
        dict(enumerate($ordered)) ;; {x: $int:x for x in range($small) if $test:x} ;; dict($dict)
        {x: y for x, y in $dict.items() if $test:y} ;; dict.fromkeys(range($small), $int)
        {$entry: $int, 'j': $int} ;; $dict.copy() ;; dict(k=$int) ;; ($dict if $test else $dict)
        {-x: x for x in range($small)}
    """,
    entry="($int % 3) ;; $int",
    iterable="$ordered ;; $ordered ;; $set",
    rows="""
        list(zip($ordered, $ordered)) ;; list(zip($ordered, $ordered, strict=$bool))
        list(enumerate($ordered, start=$int)) ;; [(x, $int:x) for x in $ordered if $test:x]
        [Pair(x, $int:x) for x in $ordered] ;; ($rows + [($int, $int)]) ;; $rows[1:]
    """,
    pair="Pair($int, right=$int) ;; $pair.swapped() ;; ($pair if $test else $pair)",
    span="Span($int, $int) ;; (~$span) ;; Span.around($int)",
    function="""
        (lambda x: $int:x) ;; adder($int) ;; $span ;; ($function if $test else $function)
    """,
    key="($key, $key) ;; $pair ;; $span ;; frozenset($ordered) ;; ($key if $test else $key)",
    any="""
        ($any if $test else $any) ;; ($any or $any) ;; ($any and $any) ;; ($any, $any) ;; [$any]
        $key ;; $set ;; $rows ;; $list ;; $extended ;; {$key, $key} ;; Pair($any, $any)
        [$any:x for x in $ordered] ;; max($ordered, default=None) ;; range($small)
        [[$int:xy for y in range(x % 3)] for x in $ordered] ;; $dict ;; list($dict) ;; $grid
    """,
)

QUOTIENTS = (
    ["Fraction($int, $divisor)", "(Fraction($number) / $divisor)"],
    ["($int / 2)", "($number / -4)", "float($number)", "0.5"],
)
"""A program uses one kind or the other, so that all its floats are exact."""

LOCALS = {
    "int": ["i", "j"],
    "number": ["r"],
    "extended": ["best"],
    "bool": ["found"],
    "tuple": ["row"],
    "list": ["xs", "ys"],
    "set": ["seen", "other"],
    "rows": ["rows"],
    "grid": ["grid"],
    "dict": ["table", "copy"],
    "pair": ["pair"],
    "function": ["f"],
    "any": ["v", "w"],
}

SIMPLE = _table(
    simple="""
        @int = $int ;; @int += $int ;; @int -= $int ;; @int *= $int ;; @int //= $divisor
        @int %= $divisor ;; @int, @int = $int, $int ;; @int, @int = $pair ;; @int: int = $int
        @int, (@int, @any) = $int, ($int, $any) ;; @int, @int = $sequence[:2] ;; @int += ex()
        @number = $number ;; @number += $number ;; @extended = $extended ;; @bool = $bool
        @extended = min(@extended, $number) ;; @tuple = $tuple ;; @tuple += ($int,)
        @list = $list ;; @list.append($int) ;; @list.append($int) ;; @list.extend($ordered)
        @list += $list ;; @list += $tuple ;; @list[$index] = $int ;; @list[0] += $int
        @list[0], @list[-1] = @list[-1], $int ;; @list = @list ;; @list, @list = @list, $list
        @list.extend($int:x + len(@list) for x in $ordered) ;; @list = list(@list)
        @set = $set ;; @set.add($int) ;; @set.update($iterable) ;; @set.discard($int)
        @set.remove($int) ;; @set |= $set ;; @set &= $set ;; @set -= $set ;; @set = @set
        @set.update(x + 1 for x in $iterable if x not in @set) ;; @rows.append(($int, $int))
        @rows = $rows ;; @pair = $pair ;; @function = $function ;; @any = $any ;; @any = $any
        @any = @list ;; @any = [@list] ;; @any = Pair(@set) ;; @any, @any = @any, $key
        assert $test or $test ;; pass ;; @int = @int = $int ;; @list = @list = $list
        @int, *@list = $sequence ;; *@list, @int = $ordered ;; f"{ $any} { $int:>3}"
        @list.remove($int) ;; @int = @list.pop() ;; del @list[$index] ;; @list.sort()
        @list.clear()
        @int = @set.pop() ;; @set.intersection_update($iterable)
        @set.difference_update($iterable)
        @grid[$index][$index] = $int ;; @grid[0][-1] += $int ;; @grid[$index].append($int)
        @grid.append($list) ;; @grid[$index] = $list ;; @grid = $grid ;; @list = @grid[$index]
        @int, @int = @grid[0] ;; @list = @grid.pop() ;; @grid[-1] += $list ;; push(@grid, $list)
        push(@list, $int) ;; @list = pushed(@list, $int) ;; @any = pushed(@list, $int)
        @list, @list = both(@list, $list) ;; @list = restarted(@list, $bool)
        restarted(@list, $bool)
        @dict = $dict ;; @dict[$entry] = $int ;; @dict[$entry] = $int ;; @dict[$entry] += $int
        del @dict[$entry] ;; @int = @dict.pop($entry, $int) ;; @dict.pop($entry, None)
    """
)["simple"]

COMPOUND = [
    "if $test:\n $block",
    "if $test:\n $block\nelse:\n $block",
    "if $test:\n $block\nelif $test:\n $block\nelse:\n $block",
    "if $bool:\n return $any",
    "if $bool and $bool:\n raise ValueError('no')",
    "if @any is None:\n @any = $int\nelif isinstance(@any, int):\n @any += 1",
    "for # in $ordered:\n $body:#",
    "for # in $sequence:\n $body:#",
    "for # in range($small):\n $body:#",
    "for # in $sequence:\n $body:#\nelse:\n $block",
    "for @int in $sequence:\n $body",
    "for #, @int in enumerate($sequence):\n $body:#",
    "for #, z in $rows:\n $body:#z",
    "for # in $set:\n @int += # * #",
    "for # in range(len(@list)):\n @list[#] = $int:#",
    "for #, z in enumerate(@list):\n @list[#] = $int:#z\n $body:#z",
    "for #, z in zip($sequence, @list):\n @list[$index] = $int:#z",
    "for #, (z, _) in enumerate(@grid):\n @grid[#][0] = $int:#z",
    "for row_# in @grid:\n $body\n @any = row_#",
    "for key_# in list(@dict):\n if $test:\n  del @dict[key_#]",
    "for key_#, # in @dict.items():\n @dict[key_#] = $int:#",
    "for # in range($small):\n if $test:#:\n  @dict[#] = $int:#",
    "# = $small\nwhile # > 0:\n # -= 1\n $body:#",
    "# = 0\nwhile # < 3 and $test:\n # += 1\n $body:#\nelse:\n $block",
    "# = 0\nwhile True:\n # += 1\n if # > $small:\n  break\n $body:#",
    "while @int > 0:\n @int -= $index",
    "while ex() > 0:\n $body",
    "try:\n $block\nexcept IndexError:\n @int = 9\nelse:\n $block",
    "def inner(x, y=$int):\n if $test:x:\n  return y\n return $int:xy\n@function = inner",
    "@function = lambda x: x + @int\n$block\n@int = @function($int)",
    "def peek():\n return @list\n$block\n@any = peek()",
]
"""Here `#` is a new integer variable, and each leading space is one level of indentation."""

JUMPS = ["if $test:\n break", "if $test:\n continue", "if $bool:\n return $any"]

_HOLE = re.compile(r"([$@])([a-z]+)(?::([a-z]+))?")


class _Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.expressions = {**EXPRESSIONS, "quotient": self.random.choice(QUOTIENTS)}
        self.locals, self.counters = {}, iter("kmnpcdegh")
        self.statements_left = self.random.randint(2, 6)

    def program(self):
        kinds = ["int", *self.random.sample(sorted(LOCALS), 3)]
        lines = []
        for kind in dict.fromkeys(kinds):
            for name in LOCALS[kind][: self.random.randint(1, 2)]:
                template = self.random.choice(LEAVES[kind])
                lines.append(f"{name} = {self.filled(template, 0, '')}")
                self.locals.setdefault(kind, []).append(name)
        while self.statements_left > 0:
            lines.append(self.statement(2, "", is_in_loop=False))
        names = [x for kind, each in self.locals.items() if kind != "function" for x in each]
        lines.append(f"return {', '.join(names)}, {self.expression('any', 2, '')}")
        return "\n".join([SIGNATURE, textwrap.indent("\n".join(lines), "    "), ""])

    def expression(self, kind, depth, bound):
        if kind in LEAVES and (depth <= 0 or self.random.random() < 0.25):
            names = [*self.locals.get(kind, []), *(2 * bound if kind == "int" else "")]
            if names and self.random.random() < 0.65:
                return self.random.choice(names)
            return self.filled(self.random.choice(LEAVES[kind]), 0, bound)
        template = self.random.choice(self.expressions[kind])
        return self.filled(template, depth - (not _HOLE.fullmatch(template)), bound)

    def filled(self, template, depth, bound):
        def fill(hole):
            sign, kind, more = hole.groups(default="")
            if sign == "@":
                return self.random.choice(self.locals[kind])
            return self.expression(kind, depth, bound + more)

        return _HOLE.sub(fill, template)

    def statement(self, nesting, bound, is_in_loop):
        self.statements_left -= 1
        chance = self.random.random()
        templates = COMPOUND if nesting and chance < 0.2 + 0.17 * nesting else SIMPLE
        usable = [
            each
            for each in (JUMPS if is_in_loop and chance > 0.7 else templates)
            if set(re.findall(r"@([a-z]+)", each)) <= self.locals.keys()
        ]
        template = self.random.choice(usable)
        if "#" in template:
            template = template.replace("#", next(self.counters, "z"))
        lines = []
        for line in template.splitlines():
            text = line.lstrip()
            if text.startswith(("$block", "$body")):
                inside = bound + text.partition(":")[2], is_in_loop or text.startswith("$body")
                count = self.random.randint(1, 2)
                text = "\n".join(self.statement(nesting - 1, *inside) for _ in range(count))
            else:
                text = self.filled(text, self.random.choice([0, 1, 1, 1, 2]), bound)
            lines.append(textwrap.indent(text, "    " * (len(line) - len(line.lstrip()))))
        return "\n".join(lines)


def generated_program(seed):
    """The text of a function `program`, which needs `HEADER` above it."""
    return _Writer(seed).program()
