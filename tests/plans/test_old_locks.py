"""Locks that the first release wrote, of plans that it read differently."""

import pytest

LOCK = """
version = 1
basis = {toolchain = "", manifest = "", source_algorithm = 1, kernel_algorithm = 1}
"""
ONE_IS_TWO = 'source = "258201af944cf31d8f5062c4a2a247b5"'
CITING = {
    "P.lean": "theorem helper : 1 = 2 := sorry\ntheorem top : 2 = 1 := helper.symm\n",
    "blueprint/src/web.tex": r"\begin{lemma}\label{t}\lean{top}\end{lemma}"
    r"\begin{proof}\lean{helper}\end{proof}",
    "obligations/statements.lock": f"""{LOCK}
        [nodes."blueprint/t"]
        status = "open"
        lean.helper.{ONE_IS_TWO}
        lean.top.source = "46d3bae3cdeafb2447619e3ee8fe8b45"
    """,
}
VERSO = {
    "P.lean": 'import VersoBlueprint\ntheorem key : 1 = 2 := sorry\n#doc (Manual) "Plan" =>\n'
    ':::lemma_ "step" (lean := "key")\nThe second\naxiom being plain.\n:::\n',
    "obligations/statements.lock": f"""{LOCK}
        [nodes."project/being"]
        status = "axiomatic"
        axioms = ["being"]
        lean.being.source = "a81c4f4e1b0416156f7eeae37c663d83"
        [nodes."project/key"]
        status = "open"
        lean.key.{ONE_IS_TWO}
        [axioms.being]
        source = "a81c4f4e1b0416156f7eeae37c663d83"
    """,
}
PORTED = VERSO | {
    "blueprint/src/web.tex": r"\begin{lemma}\label{old}\lean{key}\end{lemma}",
    "obligations/statements.lock": f'{LOCK}[nodes."blueprint/old"]\nstatus = "open"\nlean.key.{ONE_IS_TWO}',
}


@pytest.mark.parametrize("files", [CITING, VERSO, PORTED], ids=["citing", "verso", "ported"])
def test_an_old_lock_passes_and_still_guards(project, files):
    project.write(files).run("check")
    project.write({"P.lean": files["P.lean"].replace("1 = 2", "1 = 3")})
    findings = project.json("check", code=1)["findings"]
    assert [it["code"] for it in findings if it["severity"] == "error"] == ["statement-changed"]
