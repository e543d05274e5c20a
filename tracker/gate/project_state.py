"""A project, in the work tree or at a commit, in the terms of a lock."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from copy import copy
from functools import cached_property
from typing import Protocol

from tracker.analysis.dag.actual_edges import node_for
from tracker.analysis.dag.missions import PROJECT_MISSION
from tracker.analysis.status import verdicts
from tracker.analysis.status.chains import is_cause
from tracker.analysis.status.declarations import Declarations
from tracker.gate.fingerprints import Fingerprints
from tracker.gate.records import Basis, Lock, LockEntry, NamedStatement
from tracker.lean.builds import log_evidence
from tracker.lean.inputs import Inputs
from tracker.lean.kernel.store import KernelStore
from tracker.lean.names import split_key
from tracker.model import Declaration, Doubt, Node, Snapshot, Status, weakest, worst
from tracker.project import SORRY_AXIOM, STANDARD_AXIOMS, Config

# Lean numbers these afresh whenever the proof is edited, and the source can only guess the tactic.
_NATIVE_AXIOM = re.compile(r"(?:_private\..*?\.0\.)?(.*\._native)\.\w+\.ax[\d_]*")


def axiom_name(axiom: str) -> str:
    """One name for all the axioms that native evaluation adds to one declaration."""
    native = _NATIVE_AXIOM.fullmatch(axiom)
    return native[1] if native else axiom


def awaits_build(declaration: Declaration) -> bool:
    """Whether it lacks kernel evidence that a successful build would give."""
    never = (Doubt.NOT_PRODUCED, Doubt.AFTER_EXIT)
    return declaration.evidence != "kernel" and declaration.doubt not in never


class Readings(Protocol):
    """What a workspace gives."""

    @property
    def snapshot(self) -> Snapshot: ...
    @property
    def declarations(self) -> Declarations: ...
    @property
    def inputs(self) -> Inputs: ...
    @property
    def kernel(self) -> KernelStore: ...


class ProjectState:
    def __init__(self, workspace: Readings) -> None:
        snapshot, inputs = workspace.snapshot, workspace.inputs
        self.snapshot = snapshot
        self.declarations = workspace.declarations
        self.sources = inputs.sources
        self.config = inputs.project.config
        self.has_plan = all(mission.plan.kind != "project" for mission in snapshot.missions)
        self.layout = inputs.layout
        self.imports = inputs.imports
        self.built_modules = workspace.kernel.headers.keys()
        self._inputs = inputs
        self._fingerprints = Fingerprints(inputs, workspace.kernel)

    @property
    def basis(self) -> Basis:
        return self._fingerprints.basis

    @cached_property
    def is_built(self) -> bool:
        """Whether a whole build succeeded with no edit since. Then no target reaches what it lacks."""
        return log_evidence.load(self._inputs, self._inputs.cache).outcome.complete

    def under(self, basis: Basis) -> "ProjectState":
        """The same project, with digests that can be compared with those of a lock of that basis."""
        if (fingerprints := self._fingerprints.under(basis)) is self._fingerprints:
            return self
        older = copy(self)
        older._fingerprints = fingerprints
        return older

    @cached_property
    def declared(self) -> dict[str, Node]:
        """The nodes that a lock holds. An example has no name to find it by."""
        return {
            full_id: node
            for full_id, node in self.snapshot.nodes.items()
            if node.declared and (self.has_plan or self.named(node)[0].kind != "example")
        }

    def node(self, full_id: str, module: str = "") -> Node | None:
        """Without a plan a finished declaration is no node. It is found by name, first in that module."""
        mission, _, name = full_id.partition("/")
        node = self.declared.get(full_id)
        if mission != PROJECT_MISSION:
            return node
        key = f"{module}:{split_key(name)[1]}"
        if module and self.declarations.verdict(key) and not (node and node.declarations == [key]):
            return self.stand_in(full_id, key)
        return node or self.stand_in(full_id, name)

    def is_hidden_until_built(self, entry: LockEntry) -> bool:
        """Whether its declaration came from a macro, in a module that has no current build."""
        is_unbuilt = entry.module in self.sources.files and entry.module not in self.built_modules
        return is_unbuilt and not any(statement.source for statement in entry.statements.values())

    def stand_in(self, full_id: str, name: str) -> Node | None:
        """A node for the project's declarations of that name."""
        matches = self.declarations.find(name) or self.declarations.find(split_key(name)[1])
        found = [it for it in matches if it.file and not it.test]
        if not found:
            return None
        mission, _, node_id = full_id.partition("/")
        node = node_for(found[0], mission, node_id, "infrastructure", declared=False)
        node.declarations = [it.key for it in found]
        node.status, node.evidence = worst(it.status for it in found), weakest(it.evidence for it in found)
        return node

    def named(self, node: Node) -> list[Declaration]:
        return [found for key in node.declarations if (found := self.declarations.get(key))]

    def unseen(self, node: Node) -> list[str]:
        """Its names that the sources lack, but that a build may find in a dependency or behind a macro."""
        if node.plan.cited or not node.plan.marked_stated:
            return []
        return [name for name in node.missing if not self.declarations.is_absent(name)]

    def place(self, node: Node, label: str = "") -> tuple[str, int]:
        """Of its declaration of that name, else of its first, else of its plan."""
        own = [it for it in self.named(node) if it.file]
        first = next((it for it in own if label in (it.name, it.key)), own[0] if own else node.plan)
        return first.file, first.line

    def lock(self, nodes: Iterable[Node]) -> Lock:
        unknown = dict.fromkeys(self.outside_allow_list(self.config), NamedStatement())
        return Lock(
            basis=self.basis,
            nodes={node.full_id: self.entry(node) for node in nodes},
            axioms=unknown | self.axiom_statements(),
        )

    def axiom_statements(self) -> dict[str, NamedStatement]:
        """Of the allowed ones too: a name on the allow-list must not come to say something else."""
        foreign = self._fingerprints.foreign_axioms
        return {name: statement for name, statement in foreign.items() if axiom_name(name) == name} | {
            name: self.statement(axiom) for name, axiom in self.declared_axioms.items()
        }

    @cached_property
    def proofs(self) -> frozenset[str]:
        """Keys of the declarations that are proved, outside tests."""
        modules = (module for module in self.built_modules if not self.sources.files[module].test)
        found = (declaration for module in modules for declaration in self.declarations.in_module(module))
        return frozenset(declaration.key for declaration in found if declaration.status == Status.PROVED)

    def entry(self, node: Node) -> LockEntry:
        named = self.named(node)
        repeats = Counter(it.name for it in named)
        statements = {it.name if repeats[it.name] == 1 else it.key: self.statement(it) for it in named}
        return LockEntry(
            status=node.status,
            module=named[0].module if node.mission == PROJECT_MISSION and len(named) == 1 else "",
            witness=node.witness.digest,
            axioms=self.axioms_of(node, self.config),
            allowed=self.allowed_axioms_of(node),
            statements={split_key(name)[1]: NamedStatement() for name in self.unseen(node)} | statements,
        )

    def statement(self, declaration: Declaration) -> NamedStatement:
        return self._fingerprints.of(declaration)

    def allowed_axioms_of(self, node: Node) -> list[str]:
        reached = {axiom for it in self.named(node) for axiom in it.axioms}.difference(STANDARD_AXIOMS)
        return sorted(set(map(axiom_name, filter(self.config.allows, reached))))

    def axioms_of(self, node: Node, config: Config) -> list[str]:
        reached = (axiom for it in self.named(node) for axiom in verdicts.extra_axioms(it.axioms, config))
        return sorted(set(map(axiom_name, reached)))

    def outside_allow_list(self, config: Config) -> dict[str, Declaration]:
        """Each such axiom, with its declaration or else one that reaches it."""
        return {axiom_name(axiom): it for axiom, it in self._axioms.items() if not config.allows(axiom)}

    @cached_property
    def declared_axioms(self) -> dict[str, Declaration]:
        return {axiom: it for axiom, it in self._axioms.items() if it.name == axiom and it.file}

    def cause(self, node: Node) -> Declaration | None:
        """The nearest declaration whose own fault keeps the node from being proved."""
        faulty = (it.key for it in self.named(node) if it.status == node.status)
        return next(filter(None, map(self._nearest_causes.get, faulty)), None)

    def cause_of(self, declaration: Declaration) -> Declaration:
        """The same for a declaration, which may be its own cause."""
        beneath = self.declarations.beneath([declaration.key])
        return _nearest_causes(beneath).get(declaration.key, declaration)

    @cached_property
    def _axioms(self) -> dict[str, Declaration]:
        # An allowed axiom is not unfinished work. Listing every declaration to find those would be slow.
        written = (
            self.declarations.get(f"{module}:{it.name}")
            for module, source in self.sources.files.items()
            if self.sources.summary(module).suspect and not source.test
            for it in self.sources.declarations(module)
            if it.kind == "axiom" or it.native
        )
        own = [*filter(None, written), *self.declarations.unfinished()]
        ordinary = {SORRY_AXIOM, *STANDARD_AXIOMS}
        sources: dict[str, Declaration] = {}
        for declarations in (own, self.snapshot.declarations.values()):
            for declaration in declarations:
                for axiom in set(declaration.axioms) - ordinary if declaration.axioms else ():
                    if axiom not in sources or axiom_name(axiom).removesuffix("._native") == declaration.name:
                        sources[axiom] = declaration
        return dict(sorted(sources.items()))

    @cached_property
    def _nearest_causes(self) -> dict[str, Declaration]:
        return _nearest_causes(self.snapshot.declarations)


def _nearest_causes(declarations: dict[str, Declaration]) -> dict[str, Declaration]:
    users = defaultdict(list)
    for key, declaration in declarations.items():
        for used in declaration.rests_on:
            users[used].append(key)
    causes = {key: it for key, it in declarations.items() if is_cause(it, declarations)}
    # Holes spread first, because a node that reaches both a hole and an axiom is `conditional`.
    for status in Status:
        queue = deque(key for key, cause in causes.items() if cause.status == status)
        while queue:
            used = queue.popleft()
            for user in users[used]:
                if user not in causes:
                    causes[user] = causes[used]
                    queue.append(user)
    return causes
