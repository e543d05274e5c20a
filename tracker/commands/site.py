"""Writing the site: what git and the checkout add to the snapshot, then the pages and badges."""

import posixpath
import re
from functools import cache, partial
from pathlib import Path

from tracker.analysis.dag.pairing import stored_results
from tracker.analysis.status.mentions import Mentions
from tracker.commands.workflow import UNKNOWN_REPOSITORY, action_reference
from tracker.files import PACKAGE, decode_loosely, read_bytes
from tracker.lean.lake.layout import MANIFEST
from tracker.plans.blueprint.plan import Blueprint
from tracker.plans.inputs import is_publishable
from tracker.project import STANDARD_AXIOMS, Project
from tracker.repo.changes import commit_of, latest_changes
from tracker.repo.checkout import Checkout, open_checkout
from tracker.repo.history import read_history
from tracker.reports.badges import badge_files, badges
from tracker.reports.prose.figures import FIGURE_SUFFIXES
from tracker.reports.publish import publish
from tracker.reports.site.facts import History, LatestChanges, ProjectFacts
from tracker.reports.site.pages import SitePages
from tracker.reports.site.templating import read_overrides
from tracker.workspace import Workspace

_PUBLISHED = (".bib", *FIGURE_SUFFIXES)
_LEFT_OUT = ("input-outside", "input-not-latex")
_ADVICE = ("CONTRIBUTING.md", ".github/CONTRIBUTING.md", "docs/CONTRIBUTING.md")
_OUR_ACTION = re.compile(rb"uses: *(\w[\w-]*/[\w.-]*obligations[\w.-]*@[\w.-]+)")


def write_site(workspace: Workspace, out: Path, *, history: bool = True) -> list[str]:
    """Gives the warnings for the user."""
    site, snapshot = site_pages(workspace, history=history), workspace.snapshot_without_texts
    publish((out, "site", site.files()), (out / "badges", "badges", badge_files(badges(snapshot))))
    left_out = (problem for problem in snapshot.problems if problem.code in _LEFT_OUT)
    return [*(f"{it.file}:{it.line}: {it.message}" for it in left_out), *site.warnings()]


def site_pages(workspace: Workspace, *, history: bool) -> SitePages:
    """A declaration's texts are read when a page shows it."""
    facts, overrides = _facts(workspace, history), read_overrides(workspace.project)
    return SitePages(workspace.snapshot_without_texts, facts, overrides)


def _facts(workspace: Workspace, history: bool) -> ProjectFacts:
    project, layout, snapshot = workspace.project, workspace.layout, workspace.snapshot_without_texts
    checkout = open_checkout(project)
    files = [source.file for source in layout.files] + [plan.file for plan in workspace.plans]
    manifest = layout.settings.get(MANIFEST, b"")
    has_blueprint = any(it.plan.kind == "blueprint" for it in snapshot.missions)
    book = Blueprint(project, workspace.sources, workspace.cache).book() if has_blueprint else None
    bibliographies = sorted((project.root / book.folder).glob("*.bib")) if book else []
    workflows = _workflows(checkout)
    lean_folder = project.relative(project.lean_root)
    needs_mathlib = "mathlib" in layout.requires or b'"mathlib"' in manifest
    witnesses = stored_results(project, workspace.cache, snapshot.nodes, workspace.declarations)
    written = {it.file for found in witnesses.values() for it in found if it.origin == "written"}
    guides = [posixpath.normpath(f"{lean_folder}/README.md"), "README.md", *_ADVICE]
    return ProjectFacts(
        repository=checkout.url,
        commit=checkout.head,
        modified=bool(checkout.head) and not all(map(checkout.is_committed, filter(None, files))),
        folder=checkout.prefix.rstrip("/"),
        lean_folder=lean_folder,
        toolchain=layout.toolchain,
        allowed_axioms=[*STANDARD_AXIOMS, *project.config.allowed_axioms],
        has_lakefile=bool(layout.lakefile),
        needs_mathlib=needs_mathlib,
        lacks_mathlib=bool(layout.lakefile) and not needs_mathlib and bool(manifest or not layout.requires),
        guides=_texts(project, guides, ".md"),
        installation=_installation(project, workflows),
        claim_bot=b"leanprover-community/intentions" in workflows or b"disclaim" in workflows,
        history=cache(lambda: read_history(workspace, checkout) if history else History([])),
        changes=cache(lambda: latest_changes(workspace, checkout) if history else LatestChanges([], 0)),
        commit_of=lambda file: commit_of(checkout, file) if history else None,
        witnesses=witnesses,
        witness_files=_texts(project, sorted(written), ".py"),
        permalink=checkout.permalink,
        declaration=workspace.declarations.get,
        source_text=workspace.declarations.statements.with_proof,
        statement_text=workspace.declarations.statements.text,
        mentions=Mentions(workspace.declarations),
        book=book,
        bibliographies=[project.relative(it) for it in bibliographies],
        read_file=partial(_read_file, project, _PUBLISHED),
    )


def _read_file(project: Project, suffixes: tuple[str, ...], file: str) -> bytes | None:
    """Only the project's own files of those kinds, wherever a link leads: the pages are public."""
    path = project.root / file
    if not (project.disk.is_file(path) and is_publishable(project, path, suffixes)):
        return None
    return read_bytes(path, file)


def _texts(project: Project, files: list[str], suffix: str) -> dict[str, str]:
    contents = {file: _read_file(project, (suffix,), file) for file in files}
    return {file: decode_loosely(content) for file, content in contents.items() if content}


def _workflows(checkout: Checkout) -> bytes:
    top = checkout.root.joinpath(*[".."] * checkout.prefix.count("/"))
    paths = sorted(path for path in top.glob(".github/workflows/*.y*ml") if path.is_file())
    return b"\n".join(read_bytes(path, f".github/workflows/{path.name}") for path in paths)


def _installation(project: Project, workflows: bytes) -> str:
    """The copy that the project's workflow uses, else the one that is running."""
    if PACKAGE.parent == project.root:
        return "."
    reference = found[1].decode() if (found := _OUR_ACTION.search(workflows)) else action_reference()
    return "" if reference.startswith(UNKNOWN_REPOSITORY) else f"git+https://github.com/{reference}"
