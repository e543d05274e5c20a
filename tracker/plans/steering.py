"""The keys with which maintainers steer the task list, on a node or in a `[[tasks.rule]]`."""

from typing import Any

from msgspec import Struct

from tracker.project import CONFIG_FILE, Project
from tracker.toml_input import TomlFile

_SELECTORS = ("file", "name", "attribute")


class Steering(Struct, kw_only=True):
    priority: int | float | None = None
    hold: str = ""
    tags: str | list[str] = []
    assignee: str = ""
    difficulty: str | int = ""

    @property
    def tag_list(self) -> list[str]:
        return listed(self.tags)

    @property
    def login(self) -> str:
        return self.assignee.strip().removeprefix("@")

    def check(self, file: TomlFile, *path: str) -> None:
        if self.priority is not None and not abs(self.priority) < 10**9:
            raise file.error((*path, "priority"), "`priority` must be a number of at most nine digits")


class TaskRule(Steering, kw_only=True):
    file: str = ""
    name: str = ""
    attribute: str = ""

    def describe(self) -> str:
        return " and ".join(f"{key} `{value}`" for key in _SELECTORS if (value := getattr(self, key)))


class _Tasks(Struct):
    rule: Any = []


def read_rules(project: Project) -> list[tuple[int, TaskRule]]:
    """Each with its line."""
    if not project.config.tasks:
        return []
    file = TomlFile(project.disk.read_text(project.root / CONFIG_FILE, CONFIG_FILE), CONFIG_FILE)
    tables = file.convert(project.config.tasks, _Tasks, "tasks").rule
    if not (isinstance(tables, list) and all(isinstance(it, dict) for it in tables)):
        raise file.error(("tasks", "rule"), "start each rule with `[[tasks.rule]]`, in double brackets")
    rules = []
    for number, table in enumerate(tables):
        path = ("tasks", "rule", str(number))
        rule = file.convert(table, TaskRule, *path)
        rule.check(file, *path)
        if not rule.describe():
            raise file.error(path, "this rule matches nothing; add `file`, `name` or `attribute`")
        rules.append((file.line(*path), rule))
    return rules


def listed(value: str | list[str]) -> list[str]:
    items = [value] if isinstance(value, str) else value
    return [item.strip() for item in items if item.strip()]
