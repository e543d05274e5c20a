"""Where each page is. Links are relative, so the folder works from disk and under any path."""

from urllib.parse import quote

from tracker.model import Node
from tracker.reports.graph.view import is_folded
from tracker.reports.publish import file_name

# Stands for the way up to the site's top folder until a page is complete, so that all pages can share
# pieces of HTML. It is a noncharacter, which no text holds.
ROOT = "\ufdd0"
_MATHLIB_DOCS = "https://leanprover-community.github.io/mathlib4_docs"
_IN_MATHLIB_DOCS = ("Mathlib", "Init", "Std", "Lean", "Batteries")


def mission_page(mission: str, page: str = "index") -> str:
    return f"missions/{file_name(mission)}/{page}.html"


def node_page(node: Node) -> str:
    """Finished lemmas that no plan names can be thousands, and share one page."""
    if is_folded(node):
        return f"{mission_page(node.mission, 'lemmas')}#{file_name(node.id)}"
    return f"nodes/{file_name(node.mission)}/{file_name(node.id)}.html"


def link_to(node: Node) -> str:
    return ROOT + node_page(node)


def documentation(module: str, name: str) -> str:
    """Nothing for a library that Mathlib's documentation lacks. The link is by name, since modules move."""
    is_documented = module.partition(".")[0] in _IN_MATHLIB_DOCS
    return f"{_MATHLIB_DOCS}/find/?pattern={quote(name)}#doc" if is_documented else ""


def with_relative_links(html: str, page: str) -> str:
    return html.replace(ROOT, "../" * page.count("/"))
