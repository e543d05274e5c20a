"""The workflow that `init --github` writes for a user's project."""

import json
import re
from importlib.metadata import distribution
from os.path import relpath
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from jinja2 import StrictUndefined, Template

from tracker.files import read_bytes, templates_dir, write_text
from tracker.git import run_git
from tracker.lean.lake.layout import MANIFEST
from tracker.project import Config, Project
from tracker.repo.checkout import Checkout, open_checkout, web_url

WORKFLOW = ".github/workflows/obligations.yml"
APPROVAL_LABEL = "statements-approved"
_REQUIREMENTS = "obligations/requirements.txt"
# No account's name starts with an underscore, so a placeholder that is left in runs nobody's code.
UNKNOWN_REPOSITORY = "_OWNER_/_REPOSITORY_"
_UNKNOWN_COMMIT = "_COMMIT_"
_PUBLISHES_PAGES = re.compile(rb"^[^#\n]*(?:deploy-pages|docgen-action|gh-pages|pages-deploy)", re.MULTILINE)


def write_workflow(project: Project) -> list[str]:
    """Overwrites nothing. Returns lines for the user: what it did, then what is left for them to do."""
    checkout = open_checkout(project)
    top = project.root.parents[checkout.prefix.count("/") - 1] if checkout.prefix else project.root
    path = top / WORKFLOW
    if path.exists() or path.is_symlink():
        return [f"Kept {project.relative(path)}; delete it to get a new one."]
    publisher = _pages_workflow(path.parent)
    action = action_reference()
    write_text(path, _render(project, checkout, top, action=action, pages=not publisher))

    notes = [f"Wrote {project.relative(path)}."]
    if action.startswith(UNKNOWN_REPOSITORY):
        notes.append(
            f"This copy of obligations was not installed from GitHub, so the workflow says `{action}`."
            " Put in the repository and commit that you got it from."
        )
    else:
        notes.append(f"It uses the Action at {action}, where this copy of obligations comes from.")
    if publisher:
        notes.append(
            f"It deploys no pages, as that would replace the site of {publisher}."
            " To add them there, run the Action in that workflow with `site:` naming a folder of that site."
        )
    else:
        notes.append("On GitHub, set Settings > Pages > Source to GitHub Actions.")
    notes.append(f"Create the label `{APPROVAL_LABEL}`: adding it to a pull request approves its statements.")
    if missing := [name for name in ("lean-toolchain", MANIFEST) if not (project.lean_root / name).is_file()]:
        notes.append(f"lean-action needs {' and '.join(missing)}; add that beside the lakefile.")
    return notes


def _render(project: Project, checkout: Checkout, top: Path, *, action: str, pages: bool) -> str:
    def quoted(text: str) -> str:
        return json.dumps(text, ensure_ascii=False)

    def from_top(path: Path) -> str:
        return quoted(Path(relpath(path, top)).as_posix())

    requirements = project.root / _REQUIREMENTS
    template: Template = Template(
        (templates_dir() / "github/obligations.yml.jinja").read_text(encoding="utf-8"),
        # GitHub's own expressions use the usual braces.
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    return template.render(
        action=action,
        branch=quoted(_default_branch(checkout)),
        directory=from_top(project.root),
        label=APPROVAL_LABEL,
        lean_root=from_top(project.lean_root),
        pages=pages,
        requirements=from_top(requirements) if requirements.is_file() else "",
    )


def _default_branch(checkout: Checkout) -> str:
    repo = checkout.repo
    remote = run_git(repo, "symbolic-ref", "--quiet", "refs/remotes/origin/HEAD")
    usual = run_git(repo, "branch", "--list", "--format=%(refname:short)", "main", "master").split()
    current = run_git(repo, "branch", "--show-current")
    return remote.removeprefix("refs/remotes/origin/") or next(iter(usual), current) or "main"


def _pages_workflow(folder: Path) -> str:
    """A workflow that already publishes the repository's one Pages site, if there is one."""
    workflows = sorted(folder.glob("*.y*ml"))
    return next((it.name for it in workflows if _PUBLISHES_PAGES.search(read_bytes(it, it.name))), "")


def action_reference() -> str:
    """`owner/name@commit` of the repository that this package was installed from, as far as pip noted it."""
    origin = json.loads(distribution("lean-obligations").read_text("direct_url.json") or "{}")
    url, commit = origin.get("url", ""), origin.get("vcs_info", {}).get("commit_id", "")
    if url.startswith("file:") and (folder := Path(url2pathname(urlsplit(url).path))).is_dir():
        source = open_checkout(Project(folder, Config(), folder))
        if not source.prefix:  # else it was unpacked inside some other repository
            url, commit = source.url, commit or source.head
    on_github = re.fullmatch(r"https://github\.com/([\w.-]+/[\w.-]+)", web_url(url))
    repository = on_github[1] if on_github and commit else UNKNOWN_REPOSITORY
    return f"{repository}@{commit or _UNKNOWN_COMMIT}"
