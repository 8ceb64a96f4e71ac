"""Draws a program: some state, a function that uses it, and the calls and changes to make."""

import random
import re
import textwrap
from dataclasses import dataclass

from .vocabulary import (
    ARRAYS,
    CHANGES,
    DETOURS,
    KINDS,
    NUMBERS,
    PLACES,
    STATEMENTS,
    Kind,
    Place,
    pieces,
)

# A function is replayed natively from about its third equal call.
WARM = 4
USUAL_KINDS = [*KINDS, *["array"] * 6, *["number"] * 2, "log"]
TRACED = pieces(
    "detach(x) * 2\ndetach(y) * 2\n{aliases} detach(x)\n{aliases} detach(y)"
)


@dataclass
class Variable:
    name: str
    kind: Kind
    place: Place
    is_argument: bool
    is_stored: bool = False
    is_peeked_at: bool = False


class Writer:
    def __init__(self, seed, mode):
        self.random, self.mode = random.Random(seed), mode
        self.is_enclosed = self.random.random() < 0.3
        self.library = "torch" if mode.has_modules else self.random.choice(mode.arrays)
        self.banned = {"numpy", "torch", "module"} - {self.library}
        if mode.has_modules:
            self.banned.remove("module")
        if not mode.may_write:
            self.banned.add("aliases")  # where gradients flow, a view may be a copy
        if mode.leaves_tensors:
            self.banned.add(self.random.choice(["types", "traced"]))
        # Half of the programs are held to being replayed, which few would be by chance.
        if self.random.random() < 0.5:
            self.banned.add("reruns")
        self.setup, self.variables, self.helpers = [], [], 0
        self.flags, self.is_inside = set(), False

    def allowed(self, choices, banned=()):
        return [
            choice for choice in choices if not choice.flags & {*self.banned, *banned}
        ]

    def draw(self, choices, variable=None, banned=(), **given):
        """Raises IndexError if none of the choices is allowed."""
        chosen = self.random.choice(self.allowed(choices, banned))
        if self.is_inside:
            self.flags |= chosen.flags
            if "peeks" in chosen.flags:
                variable.is_peeked_at = True
        self.helpers += bool(chosen.setup)
        given |= {"h": f"helper{self.helpers}", "H": f"Helper{self.helpers}"}
        if chosen.setup:
            self.setup.append(self.expand(chosen.setup, variable, given))
        return self.expand(chosen.code, variable, given)

    def expand(self, text, variable, given):
        def fill(match):
            return given.get(match[1]) or self.placeholder(match[1], variable)

        def store(match):
            variable.is_stored |= self.is_inside
            code = self.draw(variable.place.stores, variable, v=match[2])
            return textwrap.indent(code, match[1])

        text = re.sub(r"(?m)^ +", lambda match: match[0] * 4, text)
        return re.sub(r"(?m)^( *)<(.*)>$", store, re.sub(r"\$(d0|\w)", fill, text))

    def placeholder(self, letter, variable):
        match letter:
            case "n":
                return variable.name
            case "N":
                return variable.name.upper()
            case "p":
                return variable.name if variable.is_argument else ""
            case "g":
                return "nonlocal" if self.is_enclosed else "global"
            case "r":
                return self.read(variable)
            case "v":
                return self.draw(variable.kind.values, variable)
            case "c":
                return self.draw(NUMBERS)
            case "a":
                return self.draw(ARRAYS)
            case "e":
                return self.draw(self.random.choice([NUMBERS, NUMBERS, ARRAYS[:1]]))
            case "t":
                return self.draw(TRACED)
            case "d0":
                return str(self.random.randint(1, 6))
            case "d":
                return ", ".join(self.random.choices("123456", k=3))

    def read(self, variable):
        code = self.draw(variable.place.reads, variable)
        if self.is_inside and self.random.random() < 0.3:
            return self.draw(DETOURS, variable, r=code)
        return code

    def declare(self, name):
        names = USUAL_KINDS + ["parameter", "layer"] * 6
        kinds = [KINDS[name] for name in names if self.allowed(KINDS[name].values)]
        kind = self.random.choice(
            [kind for kind in kinds if self.allowed(kind.factors + kind.inside)]
        )
        places = [
            place
            for place in PLACES[:4] * 3 + PLACES
            if self.allowed(place.reads) and self.allowed(place.stores)
        ]
        place = self.random.choice(places)
        is_argument = "nested" in place.flags and self.random.random() < 0.4
        variable = Variable(name, kind, place, is_argument)
        self.setup.append(self.expand(place.setup, variable, {}))
        self.variables.append(variable)

    def statement(self, variable):
        banned = set() if self.mode.may_write else {"writes"}
        # An `if` on a value that depends on the arguments is an error.
        if "traced" in self.flags or variable.is_argument:
            banned.add("peeks")
        if "opaque" in variable.place.flags:
            banned.add("traced")
        factors = self.allowed(variable.kind.factors, banned)
        inside = self.allowed(variable.kind.inside, banned)
        if not (factors or inside) or self.random.random() < 0.12:
            return self.draw(STATEMENTS, banned=banned)
        if factors and (not inside or self.random.random() < 0.6):
            return f"y = y + x * {self.draw(factors, variable)}"
        return self.draw(inside, variable)

    def body(self):
        self.is_inside = True
        extra = self.random.choices(self.variables, k=self.random.randint(0, 2))
        lines = [self.statement(variable) for variable in self.variables + extra]
        self.is_inside = False
        return lines

    def change(self):
        variable = self.random.choice(self.variables)
        lot = self.random.random()
        if lot < 0.12:
            return self.draw(CHANGES)
        if lot < 0.35 and variable.place.upsets:
            return self.draw(variable.place.upsets, variable)
        return self.draw(variable.kind.between, variable)

    def schedule(self, arguments):
        """The body of a generator that changes the state, and yields the calls to make."""
        lines = ["x, k = array(1, 2, 4), 2", f"yield {WARM}, {arguments}"]
        for _ in range(self.random.randint(2, 3)):
            lines += [self.change() for _ in range(self.random.randint(1, 2))]
            if self.mode.has_modules and self.random.random() < 0.6:
                lines.append("optimise(state())")
            lines.append(f"yield {self.random.choice([1, 1, 2, WARM])}, {arguments}")
        if self.mode.replays and self.settles():
            self.banned.add("reruns")
            rebound = [
                variable
                for variable in self.variables
                if variable.kind is KINDS["array"]
                and self.allowed(variable.place.stores)
                and not (variable.is_stored or variable.is_peeked_at)
            ]
            for count in (WARM + 1, "REPLAYED"):
                lines += [self.expand("<array($d)>", array, {}) for array in rebound]
                lines.append(f"yield {count}, {arguments}")
        return lines

    def settles(self):
        """Whether all that the function can branch on stops changing."""
        stores = any(variable.is_stored for variable in self.variables)
        if any(
            variable.is_argument and variable.kind is KINDS["log"]
            for variable in self.variables
        ):
            return False  # an argument that grows has a new signature
        changes_arrays = stores or "writes" in self.flags
        # torch itself computes with a parameter whose values are looked at, to track it.
        is_tracked = self.mode.has_modules and not self.mode.may_write
        is_unsettled = "peeks" in self.flags and (changes_arrays or is_tracked)
        return not ("reruns" in self.flags or is_unsettled)

    def define(self, header, lines, parameters=()):
        text = "\n".join(lines)
        assigned = [
            variable.name
            for variable in self.variables
            if variable.name not in parameters
            and re.search(rf"(?m)^ *{variable.name}(, _)? = ", text)
        ]
        if assigned:
            text = f"{self.placeholder('g', None)} {', '.join(assigned)}\n{text}"
        return f"def {header}:\n{textwrap.indent(text, '    ')}"

    def function(self, body, parameters):
        """Defines `call`, as a function or in one of the ways that a method is wrapped."""
        lines = ["runs.append(0)", "y = x * 2", *body, f"return {self.mode.result}"]
        listed = ", ".join(parameters)
        form = self.random.choice(["function"] * 3 + ["bound", "object", "method"])
        if form == "function" or (form == "method" and not self.mode.wraps_methods):
            return [self.define(f"f({listed})", lines, parameters), "call = wrap(f)"]
        name = "forward" if self.mode.has_modules else "__call__"
        method = self.define(f"f(self, {listed})", lines, parameters)
        return [
            method,
            f"Model.{name} = {'wrap(f)' if form == 'method' else 'f'}",
            {"bound": f"call = wrap(self.{name})", "object": "call = wrap(self)"}.get(
                form, "call = self"
            ),
        ]

    def program(self):
        for name in "abd"[: self.random.choice([1, 1, 2, 2, 3])]:
            self.declare(name)
        passed = [variable.name for variable in self.variables if variable.is_argument]
        function = self.function(self.body(), ["x", "k", *passed])
        schedule = self.schedule(f"({', '.join(['x', 'k', *passed])})")
        names = [variable.name for variable in self.variables]
        setup = "\n".join(self.setup)
        roots = [
            name
            for name in names + [*map(str.upper, names)]
            if re.search(rf"(?m)^(def )?{name}\b", setup)
        ]
        parts = [
            f"class Model{'(nn.Module)' if self.mode.has_modules else ''}: pass",
            "self = Model()",
            *self.setup,
            *function,
            self.define("schedule()", schedule),
            f"def state(): return [{', '.join(['self', *roots])}]",
        ]
        text = "\n".join(parts)
        if self.is_enclosed:
            text = textwrap.indent(f"{text}\nreturn call, schedule, state", "    ")
            text = f"def enclosing():\n{text}\ncall, schedule, state = enclosing()"
        return f"import {self.library} as xp\n{text}\n"
