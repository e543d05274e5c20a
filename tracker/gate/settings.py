"""The `[check]` table of `config.toml`: what to guard, severities by code, and accepted findings."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from tracker.files import read_text
from tracker.gate.codes import ALWAYS_ERRORS, GATE_CODES, PROBLEM_CODES, finding
from tracker.model import Problem
from tracker.problems import FINDINGS
from tracker.project import CONFIG_FILE, Config, parse_config
from tracker.toml_input import TomlFile, suggestion

Level = Literal["error", "warning", "info", "ignore"]
LEVELS: tuple[Level, ...] = get_args(Level)  # strictest first


class Exemption(Struct, kw_only=True, frozen=True, omit_defaults=True):
    """Accepts the findings of a code, of one node or file if given, as long as there are at most `count`.

    A finding of `witness` is accepted before the gate sees it, in `analysis/dag/findings.py`.
    """

    code: str = ""
    node: str = ""
    file: str = ""
    about: str = ""  # the definition that causes a finding of `witness`
    statement: str = ""  # the fingerprint of that definition, or else of the statement
    count: Annotated[int, Meta(ge=1)] | None = None
    reason: str = ""

    def __str__(self) -> str:
        places = "".join(f" in `{it}`" for it in (self.node, self.file) if it)
        return f"`{self.code}`{places}" + f" about `{self.about}`" * bool(self.about)


class _Check(Struct, kw_only=True):
    guard: list[str] = []
    severity: dict[str, Any] = {}
    accept: list[Any] = []


@dataclass(frozen=True)
class Weighed:
    findings: list[Problem]  # with the severities that the settings give
    accepted: list[Problem]


@dataclass(frozen=True)
class GateSettings:
    config: Config
    severities: dict[str, Level] = field(default_factory=dict)
    exemptions: list[Exemption] = field(default_factory=list)
    toml: TomlFile = field(default_factory=lambda: TomlFile("", CONFIG_FILE))
    guard: list[str] = field(default_factory=list)  # globs that narrow a lock where there is no plan

    def weigh(self, found: list[Problem]) -> Weighed:
        accepted = {
            problem
            for exemption, matches in self._matches(found)
            if len(matches) <= (exemption.count or len(matches))
            for problem in matches
        }
        levels = ((it, self.severities.get(it.code, it.severity)) for it in found if it not in accepted)
        return Weighed(
            [replace(it, severity=level) for it, level in levels if level != "ignore"],
            [it for it in found if it in accepted],
        )

    def unused(self, found: list[Problem]) -> Iterator[Problem]:
        """The exemptions that match nothing, or less than they say."""
        known = {*GATE_CODES, *PROBLEM_CODES, *(it.code for it in found)}
        for exemption, matches in self._matches(found):
            if not matches:
                hint = "" if exemption.code in known else suggestion(exemption.code, known)
                yield self._unused(
                    f"{exemption} is accepted, but there is none{hint or '; remove it'}", "accept"
                )
            elif len(matches) < (exemption.count or 0):
                text = f"{exemption} is accepted {exemption.count} times; lower `count` to {len(matches)}"
                yield self._unused(text, "accept")
        for code, level in self.severities.items():
            if code not in known:
                text = f"`{code}` is set to {level}, but nothing has that code{suggestion(code, known)}"
                yield self._unused(text, "severity", code)

    def _unused(self, message: str, *key: str) -> Problem:
        return finding("unused-exemption", CONFIG_FILE, self.toml.line("check", *key), message)

    def _matches(self, found: Iterable[Problem]) -> list[tuple[Exemption, list[Problem]]]:
        exemptions = [it for it in self.exemptions if it.code not in FINDINGS]
        matches: dict[tuple[str, str, str], list[Problem]] = {scope(it): [] for it in exemptions}
        for problem in found:
            for wider in scopes_around(problem) & matches.keys():
                matches[wider].append(problem)
        return [(exemption, matches[scope(exemption)]) for exemption in exemptions]


def scope(exemption: Exemption) -> tuple[str, str, str]:
    return exemption.code, exemption.node, exemption.file.replace("\\", "/")


def scopes_around(it: Problem | Exemption) -> set[tuple[str, str, str]]:
    """The scopes of all exemptions that would cover it."""
    return {(it.code, node, file) for node in ("", it.node) for file in ("", it.file.replace("\\", "/"))}


def config_text(root: Path) -> str:
    path = root / CONFIG_FILE
    return read_text(path, CONFIG_FILE) if path.is_file() else ""


def parse_settings(text: str) -> GateSettings:
    """From the whole of `config.toml`."""
    config, toml = parse_config(text), TomlFile(text, CONFIG_FILE)
    check = toml.convert(config.check, _Check, "check")
    for code, level in check.severity.items():
        path = ("check", "severity", code)
        if level not in LEVELS:
            remedy = suggestion(str(level).lower(), LEVELS) or f"; write one of {', '.join(LEVELS)}"
            raise toml.error(path, f"`{code}` has the unknown severity `{level}`{remedy}")
        if code in ALWAYS_ERRORS and level != "error":
            raise toml.error(path, f"`{code}` is always an error; remove this line")
    exemptions = [_exemption(toml, written) for written in check.accept]
    return GateSettings(config, check.severity, exemptions, toml, check.guard)


def _exemption(toml: TomlFile, written: Any) -> Exemption:
    path = ("check", "accept")
    exemption = toml.convert(written, Exemption, *path) if isinstance(written, dict) else Exemption()
    if not exemption.code:
        raise toml.error(path, 'each entry of `accept` needs a code: write { code = "…", node = "…" }')
    if exemption.code in ALWAYS_ERRORS:
        raise toml.error(path, f"`{exemption.code}` is always an error and cannot be accepted; remove it")
    if (exemption.about or exemption.statement) and exemption.code not in FINDINGS:
        raise toml.error(path, f"`about` and `statement` do not apply to `{exemption.code}`; remove them")
    return exemption
