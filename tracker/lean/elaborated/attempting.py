"""Running `Attempt.lean`, and starting it again after a try that took too long."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec
from msgspec import Struct

from tracker.errors import InputError
from tracker.lean.lake.run import Lake
from tracker.lean.scripts import run_script

_SCRIPT = Path(__file__).with_name("Attempt.lean")


class AttemptRequest(Struct):
    """The script's `Request` explains the fields."""

    text: str
    file: str
    module: str
    spans: list[tuple[int, int]]
    tactics: Sequence[str]
    unsound: list[str]
    seconds: int
    after: tuple[int, int, int] = (0, 0, 0)


class Try(Struct):
    """Printed as it starts, and again with a proof if it succeeds."""

    line: int
    column: int
    tactic: int
    proof: str | None = None
    is_term: bool = False  # the `sorry` is a term, not a tactic
    is_data: bool = False  # it stands for a value and not for a proof, so nothing was tried
    width: int = 0  # of the `sorry`


def try_tactics(lake: Lake, request: AttemptRequest) -> list[Try]:
    """The last try at each hole."""
    holes: dict[tuple[int, int], Try] = {}
    with TemporaryDirectory() as folder:
        while True:
            (file := Path(folder, "request.json")).write_bytes(msgspec.json.encode(request))
            code, lines = run_script(lake, _SCRIPT, str(file))
            tries = []
            for line in lines:
                with suppress(msgspec.DecodeError):
                    tries.append(msgspec.json.decode(line, type=Try))
            holes.update(((it.line, it.column), it) for it in tries)
            if code == 0 or (holes and not tries):
                return list(holes.values())
            if not tries:
                complaint = next(
                    (it.strip() for it in lines if "error" in it or "exception" in it), f"code {code}"
                )
                raise InputError(
                    f"{request.file}: Lean {lake.version} cannot try tactics here ({complaint});"
                    " check that it builds"
                )
            request.after = tries[-1].line, tries[-1].column, tries[-1].tactic
