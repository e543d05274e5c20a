import ast
from textwrap import dedent

from tests.support import Folder
from tracker.witness.testing import run

HEADER = """\
import math
from fractions import Fraction
from hypothesis import strategies as st
from tracker.witness import *
from tracker.witness.arith import *
from tracker.witness.generators import *
"""


def source(domains, body, *, node="n", name="w", above=""):
    """A witness whose parameters are the keywords of `domains`, and whose lines `body` separates by `;;`."""
    call = ast.parse(f"f({domains})", mode="eval").body
    keywords = [*call.keywords, *(it for case in call.args for it in case.keywords)]
    parameters = ", ".join(dict.fromkeys(it.arg for it in keywords if it.arg != "effort"))
    lines = "\n    ".join(body.split(";; "))
    return f'{dedent(above)}\n@witness("{node}", {domains})\ndef {name}({parameters}):\n    {lines}\n'


def examine(folder, domains, body, *, above="", case=""):
    Folder(folder).write({"witness.py": HEADER + source(domains, body, above=above)})
    return run(folder / "witness.py", "w", case)


def mission(name, witnesses, *, above=""):
    """The files of a mission with one node for each (domains, body)."""
    sources = (source(*it, node=node, name=node.replace("-", "_")) for node, it in witnesses.items())
    return {
        f"obligations/{name}/mission.toml": "".join(f'[nodes.{node}]\nrole = "goal"\n' for node in witnesses),
        f"obligations/{name}/witnesses.py": HEADER + dedent(above) + "".join(sources),
    }


def results(project, *arguments, **options):
    return {it["node"]: it for it in project.json("witness", *arguments, **options)["results"]}


def derived(project, *arguments, code=1):
    return {it["name"]: it for it in project.json("witness", *arguments, code=code)["derived"]}


def outcomes(project, *arguments, **options):
    return {node: it["outcome"] for node, it in results(project, *arguments, **options).items()}
