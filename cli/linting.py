"""Every problem in some specs, the compilers' diagnostics included."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lanefuse.generator import sources
from lanefuse.generator.definition import Definition
from lanefuse.generator.problems import Problem, SpecError, TextError
from lanefuse.generator.schema import Language
from lanefuse.generator.value_types import LANE_TYPES, PAIRS

from .compilers import COMPILERS, NoCompiler, Probe

# By their language and the reason, the ops with snippets that no compiler saw.
Unseen = dict[str, list[str]]

_OWN_LANES = {None: None, "bool": "bool", "int": "int64", "position": "int64"}


def packages_among(paths: Sequence[Path]) -> list[list[Path]]:
    """Groups paths into packages: each folder is one, and so are the files that share one."""
    packages = defaultdict(list)
    for path in dict.fromkeys(paths):
        packages[path.is_file(), path.parent if path.is_file() else path].append(path)
    return list(packages.values())


@sources.in_linear_time()
def lint_paths(paths: Sequence[Path]) -> tuple[int, list[Problem], Unseen]:
    """How many specs there are, their problems, and the snippets that no compiler saw."""
    count, problems = 0, set()
    unseen: Unseen = defaultdict(list)
    for package in packages_among(paths):
        try:
            names = [file.stem for path in package for file in sources.spec_files(path)]
            catalog = sources.package_catalog(package)
        except SpecError as error:
            problems.update(error.problems)
            continue
        count += len(names)
        definitions = filter(None, map(catalog.definitions.get, names))
        problems.update(catalog.problems)
        problems.update(snippet_problems(definitions, COMPILERS, unseen))
    return count, sorted(problems), unseen


def snippet_problems(
    definitions: Iterable[Definition], languages: Collection[Language], unseen: Unseen
) -> list[Problem]:
    jobs = [
        (definition, language, selector)
        for definition in definitions
        for language in languages
        for selector in definition.snippets.get(language, ())
    ]
    with ThreadPoolExecutor() as pool:
        outcomes = [pool.submit(_compile, *job) for job in jobs]
    problems: list[Problem] = []
    for (definition, language, _), outcome in zip(jobs, outcomes, strict=True):
        try:
            problems += filter(None, [outcome.result()])
        except NoCompiler as reason:
            names = unseen[f"{language} snippets, as {reason}"]
            names += [definition.name] * (definition.name not in names)
    return problems


def _compile(
    definition: Definition, language: Language, selector: str
) -> Problem | None:
    for probe in _probes(definition, language, selector):
        if diagnostic := COMPILERS[language](probe):
            lines = probe.snippet.code.splitlines(keepends=True)
            offset = len("".join(lines[: min(max(diagnostic.line, 0), len(lines) - 1)]))
            message = f"{diagnostic.compiler} refuses this in {probe.lane}: {diagnostic.message}"
            remedy = "correct the snippet, or limit it to the lane types that it suits"
            where = "lanes", language, selector
            error = TextError(offset, message, remedy)
            return definition.document.text_problem(where, error)
    return None


def _probes(
    definition: Definition, language: Language, selector: str
) -> Iterator[Probe]:
    """A probe for each lane type in which the snippet can be chosen."""
    spec, variants = definition.spec, definition.snippets[language]
    snippet = variants[selector]
    kinds = [*spec.types, *["uint"] * ("int" in spec.types)]
    usable = {lane for kind in kinds for lane in spec.lanes_of(kind)}
    usable.update(PAIRS if language == "ptx" else ())
    earlier = [*variants.values()][: [*variants].index(selector)]
    own = {name: _OWN_LANES[role.type] for name, role in spec.parameters.items()}
    for lane in filter(usable.__contains__, snippet.lanes):
        operands = {name: own[name] or lane for name in spec.defaults}
        taken = frozenset(other.requires for other in earlier if lane in other.lanes)
        if taken.isdisjoint((None, snippet.requires)):
            result = spec.result if spec.result in LANE_TYPES else lane
            yield Probe(snippet, lane, operands, result, taken)
