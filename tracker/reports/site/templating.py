"""Our templates, and a project's overrides of them."""

import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from pickle import UnpicklingError
from typing import Any

from jinja2 import (
    ChoiceLoader,
    Environment,
    FileSystemBytecodeCache,
    FileSystemLoader,
    FunctionLoader,
    PrefixLoader,
    StrictUndefined,
    TemplateNotFound,
    compiler,
)
from jinja2.bccache import Bucket
from jinja2.sandbox import ImmutableSandboxedEnvironment
from platformdirs import user_cache_path

from tracker.errors import InputError
from tracker.files import digest, read_bytes, read_text, templates_dir
from tracker.plans.inputs import is_publishable
from tracker.project import Project
from tracker.reports.console import printable
from tracker.reports.graph.view import is_folded
from tracker.reports.site.addresses import with_relative_links
from tracker.toml_input import suggestion

OVERRIDES = "obligations/templates"
_COPIED = (".css", ".js")


def read_overrides(project: Project) -> dict[str, str]:
    folder = project.root / OVERRIDES
    overrides = {}
    for path in sorted(folder.iterdir()) if folder.is_dir() else []:
        if path.suffix in (".html", *_COPIED) and not path.name.startswith("."):
            shown_as = f"{OVERRIDES}/{path.name}"
            if not (path.is_file() and is_publishable(project, path, [path.suffix])):
                raise InputError(
                    f"{shown_as}: is no {path.suffix} file inside the project; put a copy there, not a link"
                )
            overrides[path.name] = read_text(path, shown_as)
    return overrides


class _Compiled(FileSystemBytecodeCache):
    """Compiled templates, in the user's own cache. Where that fails, they are compiled each time."""

    def __init__(self, *, sandboxed: bool) -> None:
        """A template's code also depends on the options in this file, and on Jinja."""
        stamp = digest(
            read_bytes(__file__, __file__), read_bytes(compiler.__file__, "jinja2"), str(sandboxed)
        )
        super().__init__(str(user_cache_path("obligations") / "templates" / stamp))

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            Path(self.directory).mkdir(parents=True, exist_ok=True)
            super().dump_bytecode(bucket)


class Templates:
    def __init__(self, overrides: Mapping[str, str], shared: Mapping[str, Any]) -> None:
        """All that templates are given must be harmless: the sandbox lets them call any public method."""
        self._overrides = overrides
        self._folder = templates_dir() / "site"
        ours = FileSystemLoader(self._folder)
        # Our own templates need no sandbox, which would slow every page.
        self._environment = (ImmutableSandboxedEnvironment if overrides else Environment)(
            loader=ChoiceLoader([FunctionLoader(self._load_override), ours, PrefixLoader({"default": ours})]),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            bytecode_cache=_Compiled(sandboxed=bool(overrides)),
        )
        self._environment.globals.update(shared)
        self._environment.filters["number"] = "{:,}".format
        self._environment.tests["folded"] = is_folded

    def unused_overrides(self) -> list[str]:
        """A message for each that replaces nothing and that no other one names."""
        ours = sorted(path.name for path in self._folder.iterdir())
        return [
            f"{OVERRIDES}/{name}: replaces no template{suggestion(name, ours)}"
            for name in self._overrides
            if name not in ours
            and (name.endswith(_COPIED) or not any(name in text for text in self._overrides.values()))
        ]

    def assets(self) -> Iterator[tuple[str, str]]:
        """Style sheets and scripts are copied, not rendered."""
        for path in sorted(self._folder.iterdir()):
            if path.suffix in _COPIED:
                yield f"assets/{path.name}", self._overrides.get(path.name, read_text(path, path.name))

    def page(self, path: str, template: str, **values: Any) -> str:
        with self._explaining():
            html = self._environment.get_template(template).render(values, page=path)
        return printable(with_relative_links(html, path)) + "\n"

    def piece(self, template: str, macro: str, *arguments: Any) -> str:
        """Its links still start with `ROOT`."""
        with self._explaining():
            html: str = getattr(self._environment.get_template(template).module, macro)(*arguments)
        return html

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not self._overrides:
                raise
            raise InputError(_explain(error)) from None

    def _load_override(self, name: str) -> tuple[str, str, None] | None:
        return (self._overrides[name], f"{OVERRIDES}/{name}", None) if name in self._overrides else None


def _explain(error: Exception) -> str:
    """Jinja puts the templates' own files and lines in the traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [f"{frame.filename}:{frame.lineno}" for frame in frames if frame.filename.startswith(OVERRIDES)]
    place = places[-1] if places else OVERRIDES
    if isinstance(error, RecursionError):
        return f'{place}: the template uses itself; name ours as "default/NAME.html"'
    what = f"no template `{error}`" if isinstance(error, TemplateNotFound) else str(error).partition("\n")[0]
    return f"{place}: {what.rstrip('.')}; mend or remove the override"
