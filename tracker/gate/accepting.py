"""Writing today's errors into `config.toml`, so that a grown project starts green."""

from collections import Counter

import msgspec
import tomlkit
from tomlkit.items import AoT

from tracker.gate.codes import ALWAYS_ERRORS, RELOCKABLE
from tracker.gate.settings import Exemption, scope
from tracker.model import Problem
from tracker.problems import FINDINGS

# The remedy for these is to lock, to build, or to run the witnesses and give a reason.
_NOT_OFFERED = (*ALWAYS_ERRORS, *RELOCKABLE, "witness-stale", "build-failed", *FINDINGS)


def exemptions_for(errors: list[Problem]) -> list[Exemption]:
    """Each as narrow as survives a change of line numbers."""
    counts = Counter(
        (it.code, it.node, "" if it.node else it.file) for it in errors if it.code not in _NOT_OFFERED
    )
    return [
        Exemption(code=code, node=node, file=file, count=count)
        for (code, node, file), count in sorted(counts.items())
    ]


def with_exemptions(config_text: str, exemptions: list[Exemption]) -> str:
    """Keeps the user's comments and layout. An exemption that has been outgrown gets the new count."""
    document = tomlkit.parse(config_text)
    accept = document.setdefault("check", tomlkit.table()).setdefault("accept", tomlkit.array())
    written = {scope(msgspec.convert(entry.unwrap(), Exemption)): entry for entry in accept}
    for exemption in exemptions:
        if not exemption.statement and (entry := written.get(scope(exemption))):
            entry["count"] = exemption.count
            continue
        entry = tomlkit.table() if isinstance(accept, AoT) else tomlkit.inline_table()
        entry.update(msgspec.to_builtins(exemption))
        accept.append(entry)
    if not isinstance(accept, AoT):
        accept.multiline(True)
    return tomlkit.dumps(document)
