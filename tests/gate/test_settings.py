import re

import pytest

from tests.gate.support import CONFIG, MISSION
from tests.support import REPOSITORY
from tracker.gate.codes import PROBLEM_CODES

TYPO = (MISSION, 'uses = ["step"]', 'uses = ["step", "nothing"]')


def test_with_no_lock_nothing_is_guarded(sample):
    sample.append("P.lean", "axiom cheat : False\n")
    assert "nothing is guarded" in " ".join(sample.run("check").stdout.split())
    assert sample.codes(severity="warning") == {"no-lock", "unlocked-axiom"}
    sample.write({CONFIG: 'check.severity.no-lock = "error"'}).run("check", code=1)


@pytest.mark.parametrize("level", ["warning", "info", "ignore"])
def test_a_severity_is_set_by_code(locked, level):
    assert locked.edit(*TYPO).codes() == {"unknown-node"}
    verdict = locked.write({CONFIG: f'[check.severity]\nunknown-node = "{level}"'}).verdict()
    assert verdict["passed"]
    levels = [it["severity"] for it in verdict["findings"] if it["code"] == "unknown-node"]
    assert levels == ([] if level == "ignore" else [level])


@pytest.mark.parametrize(
    "config",
    [
        None,
        "# ours\nexclude = []\n",
        "# ours\r\n[check.severity]\r\nno-lock = 'error'\r\n",
        "# ours\n[check]\naccept = []",
        "# ours\ncheck = { accept = [] }",
        "# ours\ncheck.severity.no-lock = 'error'\nexclude = []",
        "# ours\n[[check.accept]]\ncode = 'import-cycle'\n",
    ],
)
def test_a_grown_project_starts_green_and_gets_no_worse(locked, config):
    if config:
        locked.write({CONFIG: config.encode()})
    verdict = locked.edit(*TYPO).verdict("--accept")
    assert verdict["passed"] and [it["node"] for it in verdict["accepted"]] == ["m/goal"]
    assert not config or locked.text(CONFIG).startswith("# ours")

    locked.edit(MISSION, '"nothing"', '"nothing", "neither"')
    assert locked.codes() == {"unknown-node"}
    assert len(locked.verdict("--accept")["accepted"]) == 2
    assert locked.text(CONFIG).count("unknown-node") == 1


def test_accepting_leaves_a_changed_statement_to_the_lock(locked):
    locked.edit("P.lean", "n ≤ n + 2", "n ≤ n + 3")
    assert locked.codes("--accept") == {"statement-changed"}
    assert not (locked.root / CONFIG).exists()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('accept = [{ code = "unknown-node", node = "m/step" }]', "there is none; remove it"),
        ('accept = [{ code = "unknown-nod" }]', "did you mean `unknown-node`?"),
        ('accept = [{ code = "unknown-node", count = 4 }]', "lower `count` to 1"),
        ('severity.missing-nam = "error"', "did you mean `missing-name`?"),
    ],
)
def test_an_exemption_that_matches_nothing_is_reported(locked, line, words):
    locked.edit(*TYPO).write({CONFIG: f"[check]\n{line}"})
    assert words in locked.findings(severity="warning")["unused-exemption", None]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("acept = []", "did you mean `accept`?"),
        ('severity = "error"', "expected a table"),
        ('severity.new-axiom = "warn"', "did you mean `warning`?"),
        ("severity.new-axiom = false", "write one of error, warning, info, ignore"),
        ('severity.evidence-missing = "warning"', "always an error"),
        ('accept = ["missing-name"]', "needs a code"),
        ('accept = [{ code = "relock-needed" }]', "always an error"),
        ('accept = [{ code = "x", nod = "m/a" }]', "did you mean `node`?"),
        ('accept = [{ code = "x", count = 0 }]', "`count`"),
    ],
)
def test_a_bad_setting_is_refused_with_its_line(sample, line, words):
    message = sample.write({CONFIG: f"[check]\n{line}"}).refusal("check")
    assert message.startswith(f"{CONFIG}:2: ") and words in message


def test_the_settings_know_every_code_and_the_manual_explains_the_gates():
    readers = ("analysis", "lean", "plans", "witness")
    files = (
        path
        for part in readers
        for path in (REPOSITORY / "tracker" / part).rglob("*")
        if path.suffix in (".py", ".lean") and path.parent.name != "gate"
    )
    code = "".join(path.read_text(encoding="utf-8") for path in files)
    assert set(
        re.findall(r'(?:Problem|report)\(\s*(?:node,\s*)?"(?!warning|error|info)([a-z-]+)",', code)
    ) <= set(PROBLEM_CODES)
    assert [it for it in PROBLEM_CODES if f'"{it}"' not in code] == []
