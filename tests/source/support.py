"""Source indexes made from text alone."""

from textwrap import dedent

from tracker.files import digest
from tracker.lean.source.index import SourceIndex
from tracker.lean.source.records import SourceFile
from tracker.lean.source.resolve.in_force import possible_variables
from tracker.store.cache import Cache


def index_of(modules, cache=None):
    """`modules` is the text of the one module `P`, or texts by module name."""
    files = []
    for module, text in ({"P": modules} if isinstance(modules, str | bytes) else modules).items():
        content = text if isinstance(text, bytes) else dedent(text).lstrip("\n").encode()
        files.append(SourceFile(module, f"{module}.lean", content, digest(content)))
    return SourceIndex(files, cache or Cache(None))


def uses(modules, name="t"):
    index = index_of(modules)
    [(module, position)] = index.find(name)
    return {index.declarations(home)[at].name for home, at in index.references.likely(module)[position]}


def meaning(modules, name="t"):
    index = index_of(modules)
    [place] = index.find(name)
    return index.fingerprints.meaning(*place)


def variables(index, module, position):
    written = index.declarations(module)[position]
    return possible_variables(index.lexed(module), written.span, theorem=written.kind == "theorem")


def everything(index):
    """All that an index can tell, for comparing two."""
    index.references.prepare(index.files)
    return {
        module: (
            index.summary(module),
            index.declarations(module),
            index.references.likely(module),
            [index.texts(module, at) for at in range(len(index.declarations(module)))],
            [variables(index, module, at) for at in range(len(index.declarations(module)))],
            [index.fingerprints.meaning(module, at) for at in range(len(index.declarations(module)))],
        )
        for module in index.files
    }
