"""`show` in the terminal."""

from rich.console import Console
from rich.text import Text

from tracker.analysis.dag.selection import Subject
from tracker.model import Declaration, Node, Snapshot, Status
from tracker.reports.chain_tree import print_chain, print_likely_chain
from tracker.reports.console import place, plain, print_code, problem_text, say, status_text
from tracker.reports.coverage import COVERAGE_WORDS
from tracker.results import Results

_SOURCE_LINES = 20
_LISTED_NODES = 12
_NEXT_COMMANDS = {
    "not run": "`obligations witness {0}`",
    "not built": "`obligations build`, then `obligations witness {0}`",
    "not stated": "`obligations witness --new {0}` starts one in Python",
}


def print_subject(
    out: Console, results: Results, snapshot: Snapshot, subject: Subject, sources: dict[str, str]
) -> None:
    node, beneath = subject.node, snapshot.declarations
    if node and node.declared and not any(it.plan.kind == "project" for it in snapshot.missions):
        _print_plan(out, node)
    elif node:
        _print_facts(out, node)
    for declaration in subject.declarations:
        _print_declaration(out, declaration, sources[declaration.key])
        for solution in filter(None, map(beneath.get, declaration.solutions or ())):
            say(out, ("Solution", "bold"), plain(f"  {place(solution.file, solution.line)}"))
        _print_lean_words(out, declaration)
        if declaration.rests_on:
            say(out, ("Rests on", "bold"), _at_least(declaration))
            print_chain(out, beneath, declaration.key)
            out.print()
        if declaration.evidence != "kernel":
            print_likely_chain(out, beneath, declaration.key)
    _print_other_derived(out, results, subject)
    if node:
        _print_witness(out, results, node)
        _print_relations(out, snapshot, node)


def _print_plan(out: Console, node: Node) -> None:
    plan = node.plan
    say(out, plain(node.full_id, "bold"), "  ", status_text(node.status), f" ({node.evidence} evidence)")
    say(out, plain(f"{plan.role}: {plan.title}" if plan.title else plan.role), indent=2)
    say(out, plain(place(plan.file, plan.line), "dim"), indent=2)
    if plan.statement:
        out.print()
        for paragraph in plan.statement.strip().split("\n\n"):
            say(out, plain(" ".join(paragraph.split())), indent=2, hang=0)
    _print_facts(out, node, after_text=True)


def _print_facts(out: Console, node: Node, *, after_text: bool = False) -> None:
    plan = node.plan
    facts = {
        "outside the plan": "no planned node is seen to rest on it" * node.outside_plan,
        "locator": plan.locator,
        "note": " ".join(plan.note.split()),
        "cited": plan.cited,
        "see": ", ".join(plan.see),
        "owner": plan.assignee,
        "tags": ", ".join(plan.tags),
        "difficulty": plan.difficulty,
        "priority": str(plan.priority or ""),
        "held": plan.hold,
        "its file claims": plan.claimed_status,
        "not found in Lean": ", ".join(node.missing),
    }
    if after_text and any(facts.values()):
        out.print()
    for label, text in facts.items():
        if text:
            say(out, (f"{label}: ", "dim"), plain(text), indent=2)
    if after_text or any(facts.values()):
        out.print()


def _print_declaration(out: Console, declaration: Declaration, source: str) -> None:
    evidence = f" ({declaration.evidence} evidence)"
    say(out, plain(declaration.name, "bold"), "  ", status_text(declaration.status), evidence)
    say(out, plain(place(declaration.file, declaration.line) or f"in {declaration.module}", "dim"), indent=2)
    if declaration.holes:
        lines = ", ".join(map(str, dict.fromkeys(declaration.holes)))
        say(out, f"{'holes on lines' if ',' in lines else 'hole on line'} {lines}", indent=2)
    if declaration.reason and (declaration.evidence != "source" or declaration.status == Status.UNCHECKED):
        say(out, plain(declaration.reason), indent=2)
    if declaration.axioms or declaration.evidence == "kernel":
        say(
            out,
            ("axioms: ", "dim"),
            plain(", ".join(declaration.axioms) or "none"),
            _at_least(declaration),
            indent=2,
        )
    out.print()
    if source:
        code = source.split("\n")
        limit = max(_SOURCE_LINES, declaration.doc.count("\n") + declaration.statement.count("\n") + 4)
        print_code(out, [f"variable {declaration.variables}"] * bool(declaration.variables) + code[:limit], 2)
        if len(code) > limit:
            say(out, (f"… {len(code) - limit:,} more lines", "dim"), indent=4)
        out.print()


def _at_least(declaration: Declaration) -> str:
    return "" if declaration.evidence == "kernel" else " at least"


def _print_lean_words(out: Console, declaration: Declaration) -> None:
    blocks = [("As Lean reads it", declaration.signature)]
    blocks += [(f"To show at line {hole.line}", hole.goal or "") for hole in declaration.goals]
    for title, text in blocks:
        if text:
            say(out, (title, "bold"))
            print_code(out, text.split("\n"), 2)
            out.print()


def _print_other_derived(out: Console, stored: Results, subject: Subject) -> None:
    """The results that are not the node's witness: those that decide nothing, and those of other theorems."""
    from tracker.witness.derived.stored import keys_with_results

    if keys := keys_with_results(stored.cache).intersection(it.key for it in subject.declarations):
        from tracker.analysis.dag.derived import current_results
        from tracker.reports.derived import details

        has_witness = subject.node and subject.node.witness.file and not subject.node.witness.is_undecided
        for result in current_results(stored.cache, sorted(keys), stored.workspace.declarations).values():
            if not has_witness or result.is_undecided:
                say(out, ("Derived witness", "bold"), plain(f"  {result.outcome}  {result.name}"))
                for line in details(result):
                    say(out, plain(line), indent=2, hang=4)
                out.print()


def _print_witness(out: Console, stored: Results, node: Node) -> None:
    if node.witness.file and not node.witness.is_undecided:
        from tracker.analysis.dag.pairing import stored_results
        from tracker.reports.witness import result_lines

        workspace = stored.workspace
        results = stored_results(
            workspace.project, workspace.cache, {node.full_id: node}, workspace.declarations
        )
        say(out, ("Witness", "bold"))
        for result in (it for it in results[node.full_id] if not it.is_undecided):
            for line in result_lines(result):
                if line.plain.lstrip().startswith("replay:"):  # unbroken, to be pasted
                    out.print(Text("  ") + line, soft_wrap=True)
                else:
                    say(out, line, indent=2, hang=4)
        out.print()
    elif node.witness.is_undecided:
        if node.plan.wants_witness:
            say(out, plain(f"To write a witness instead: `obligations witness --new {node.full_id}`"))
            out.print()
    elif node.coverage and (node.coverage == "not run" or node.plan.wants_witness):
        command = _NEXT_COMMANDS[node.coverage].format(node.full_id)
        say(out, ("Witness", "bold"), plain(f"  {COVERAGE_WORDS[node.coverage]}: {command}"))


def _print_relations(out: Console, snapshot: Snapshot, node: Node) -> None:
    uses = [snapshot.nodes[used] for used in dict.fromkeys(node.planned_uses + node.actual_uses)]
    users = [
        it
        for it in snapshot.nodes.values()
        if node.full_id in it.planned_uses or node.full_id in it.actual_uses
    ]
    for label, others in (("Uses", uses), ("Used by", users)):
        if shown := [
            it for it in others if it.declared or it.status not in (Status.PROVED, Status.UNCHECKED)
        ]:
            items = [_mention(other, node) for other in shown[:_LISTED_NODES]]
            more = f" and {len(shown) - _LISTED_NODES:,} more" if len(shown) > _LISTED_NODES else ""
            say(out, (label, "bold"), "  ", Text(", ").join(items), more)
    for problem in snapshot.problems:
        if problem.node == node.full_id:
            say(out, problem_text(problem))


def _mention(other: Node, node: Node) -> Text:
    return Text.assemble(
        plain(other.full_id.removeprefix(f"{node.mission}/")), " (", status_text(other.status), ")"
    )
