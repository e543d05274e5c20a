"""Which modules are replayed because a dependency names the option that switches the kernel off."""

import pytest

from tracker.lean.kernel.switches import Mentions, suspects

TOOL = """
/-- For the tool's own executable. -/
def runQuickly (x : CoreM α) := withOptions (·.set `debug.skipKernelTC true) x

def printAll := runQuickly report

def unrelated := 1
"""
IMPORTS = {"Tool": [], "Tactics": ["Tool"], "Own": ["Tactics"], "Above": ["Own"], "Apart": []}
ALL = {"Tool", "Tactics", "Own", "Above"}


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ({}, {"Tool"}),
        ({"Own": "#eval unrelated", "Apart": "#eval runQuickly x"}, {"Tool"}),
        ({"Own": "#eval printAll"}, {"Tool", "Own", "Above"}),
        ({"Tactics": "def wrapped := runQuickly x"}, {"Tool", "Tactics"}),
        ({"Tactics": "def wrapped := runQuickly x", "Own": "run_cmd wrapped"}, ALL),
        ({"Tactics": 'elab "quick" : tactic => runQuickly x'}, ALL),
        ({"Tactics": "@[tactic quick] def wrapped := runQuickly x"}, ALL),
        ({"Tactics": "instance : Runs := ⟨runQuickly⟩"}, ALL),
        ({"Tool": TOOL + "attribute [command_elab quick] runQuickly"}, ALL),
        ({"Tool": "set_option debug.skipKernelTC true in\ndef a := 1"}, ALL),
    ],
)
def test_a_plain_definition_taints_only_what_names_it(texts, expected):
    texts = {"Tool": TOOL} | texts
    is_own = {"Own", "Above", "Apart"}.__contains__
    assert suspects(IMPORTS, Mentions(set(), {"Tool"}), lambda name: texts.get(name, ""), is_own) == expected
