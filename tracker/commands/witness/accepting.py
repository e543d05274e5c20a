"""Writing a maintainer's acceptance of findings into `config.toml`."""

from collections.abc import Sequence

from tracker.analysis.dag.findings import fingerprint, fingerprint_for
from tracker.errors import InputError
from tracker.files import write_text
from tracker.gate.accepting import with_exemptions
from tracker.gate.settings import Exemption, config_text, parse_settings
from tracker.project import CONFIG_FILE
from tracker.witness.results import Result
from tracker.workspace import Workspace


def accept_findings(
    workspace: Workspace, results: Sequence[Result], reason: str, about: str = ""
) -> list[Exemption]:
    """Those of the results that are open. With `about`, every one that this definition causes, anywhere."""
    declarations, exemptions = workspace.declarations, list[Exemption]()
    for result in results:
        for finding in (it for it in result.findings if not it.accepted):
            if not about:
                statement = fingerprint_for(finding, result.key, declarations)
                exemptions.append(
                    Exemption(code=finding.code, node=result.node, statement=statement, reason=reason)
                )
            elif about in finding.about:
                exemptions += (
                    Exemption(
                        code=finding.code,
                        about=about,
                        statement=fingerprint(it.key, declarations),
                        reason=reason,
                    )
                    for it in declarations.find_verdicts(about)
                )
    if not exemptions:
        causes = sorted({name for result in results for it in result.findings for name in it.about})
        hint = f" that `{about}` causes" + f"; --about can be {', '.join(causes)}" * bool(causes)
        raise InputError(f"there is no open finding{hint * bool(about)}, so nothing was accepted")
    root, exemptions = workspace.project.root, list(dict.fromkeys(exemptions))
    parse_settings(text := config_text(root))
    write_text((root / CONFIG_FILE).resolve(), with_exemptions(text, exemptions))
    return exemptions
