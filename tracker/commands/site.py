"""Writing the site: what git and the checkout add to the snapshot, then the pages and badges."""

from functools import partial
from pathlib import Path

from tracker.analysis.dag.pairing import stored_results
from tracker.files import read_bytes
from tracker.lean.lake.layout import MANIFEST
from tracker.lean.source.index import SourceIndex
from tracker.model import Declaration
from tracker.plans.blueprint.plan import Blueprint
from tracker.plans.inputs import is_file, is_inside
from tracker.project import STANDARD_AXIOMS, Project
from tracker.repo.checkout import Checkout, open_checkout
from tracker.repo.history import read_history
from tracker.reports.badges import badge_files, badges
from tracker.reports.prose.figures import FIGURE_SUFFIXES
from tracker.reports.publish import publish
from tracker.reports.site.facts import ProjectFacts
from tracker.reports.site.pages import SitePages
from tracker.reports.site.templating import read_overrides
from tracker.workspace import Workspace

_PUBLISHED = (".bib", *FIGURE_SUFFIXES)
_GUIDES = ("CONTRIBUTING.md", ".github/CONTRIBUTING.md", "docs/CONTRIBUTING.md")


def write_site(workspace: Workspace, out: Path, *, history: bool = True) -> list[str]:
    """Gives the warnings for the user."""
    snapshot = workspace.snapshot
    site = SitePages(snapshot, _facts(workspace, history), read_overrides(workspace.project))
    publish((out, "site", site.files()), (out / "badges", "badges", badge_files(badges(snapshot))))
    return site.warnings()


def _facts(workspace: Workspace, history: bool) -> ProjectFacts:
    project, layout = workspace.project, workspace.layout
    checkout = open_checkout(project)
    files = [source.file for source in layout.files] + [plan.file for plan in workspace.plans]
    manifest = layout.settings.get(MANIFEST, b"")
    has_blueprint = any(it.plan.kind == "blueprint" for it in workspace.snapshot.missions)
    book = Blueprint(project, workspace.sources, workspace.cache).book() if has_blueprint else None
    bibliographies = sorted((project.root / book.folder).glob("*.bib")) if book else []
    return ProjectFacts(
        repository=checkout.url,
        commit=checkout.head,
        modified=bool(checkout.head) and not all(map(checkout.is_committed, filter(None, files))),
        folder=checkout.prefix.rstrip("/"),
        lean_folder=project.relative(project.lean_root),
        toolchain=layout.toolchain,
        allowed_axioms=[*STANDARD_AXIOMS, *project.config.allowed_axioms],
        has_lakefile=bool(layout.lakefile),
        needs_mathlib="mathlib" in layout.requires or b'"mathlib"' in manifest,
        guide=next(filter(None, map(checkout.permalink, _GUIDES)), ""),
        claim_bot=_has_claim_bot(checkout),
        history=read_history(workspace, checkout) if history else [],
        witnesses=stored_results(project, workspace.cache, workspace.snapshot.nodes, workspace.declarations),
        permalink=checkout.permalink,
        declaration=workspace.declarations.get,
        source_text=workspace.declarations.source_text,
        variables=lambda declaration: _variables(workspace.sources, declaration),
        book=book,
        bibliographies=[project.relative(it) for it in bibliographies],
        read_file=partial(_read_file, project),
    )


def _read_file(project: Project, file: str) -> bytes | None:
    """Only figures and bibliographies: the pages are public, and templates can call this."""
    path = project.root / file
    if not (is_file(path) and is_inside(project, path) and path.resolve().suffix.lower() in _PUBLISHED):
        return None
    return read_bytes(path, file)


def _variables(sources: SourceIndex, declaration: Declaration) -> list[str]:
    places = (place for place in sources.find(declaration.name) if place[0] == declaration.module)
    return next((sources.variables(*place) for place in places), [])


def _has_claim_bot(checkout: Checkout) -> bool:
    top = checkout.root.joinpath(*[".."] * checkout.prefix.count("/"))
    workflows = (path for path in top.glob(".github/workflows/*.y*ml") if path.is_file())
    texts = (read_bytes(path, f".github/workflows/{path.name}") for path in workflows)
    return any(b"leanprover-community/intentions" in text or b"disclaim" in text for text in texts)
