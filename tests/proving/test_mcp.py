"""`mcp`, driven by the SDK's own client."""

import asyncio
import os
import subprocess
import sys
from contextlib import asynccontextmanager

import psutil
from mcp import Client, StdioServerParameters

from tests.proving.conftest import BASE, PROOF, SOURCE, unbuilt


class Agent:
    def __init__(self, client):
        self.client = client

    async def call(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        return result.structured_content

    async def error(self, tool, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error, result.content
        return result.content[0].text

    async def outcome(self, statement):
        text = f"import P.Base\ntheorem new {statement} := sorry\n"
        return (await self.call("test_statement", text=text))["derived"][0]["outcome"]


@asynccontextmanager
async def connected(project):
    program, *arguments = project.command("mcp")
    async with Client(StdioServerParameters(command=program, args=arguments, env=dict(os.environ))) as client:
        yield Agent(client)


def lean_workers(project):
    below = psutil.Process().children(recursive=True)
    return [
        it.pid
        for it in below
        if it.name().startswith(("obligations-lea", "lean")) and it.cwd() == str(project.root)
    ]


def test_an_agent_goes_from_a_task_to_proved(built):
    async def work():
        async with connected(built) as agent:
            assert (await agent.call("next_task", file=["P/Base.lean"]))["task"]["claimed_by"] == []
            task = (await agent.call("next_task", claim_as="agent", file=["P/Base.lean"]))["task"]
            assert (task["node"], task["lean"][0]["holes"][0]["goal"]) == ("m/step", "n : Nat\n⊢ n ≤ n + 1")
            assert built.json("claim", "step", "--as", "other", code=1)["task"] is None

            wrong = await agent.call("verify", node="step", proof="(unrelated_name)", apply=True)
            assert (wrong["passed"], wrong["reasons"][0]["code"]) == (False, "does-not-compile")
            assert (await agent.call("verify", node="step", proof="by omega"))["passed"]
            assert built.git("status", "--porcelain") == ""
            assert (await agent.call("verify", node="step", proof="by omega", apply=True))[
                "status"
            ] == "proved"

            context = await agent.call("context", node="goal")
            assert "Small (T 2)" in context["description"]
            answer = context["problem"]["text"].removesuffix("sorry\n") + PROOF
            assert (await agent.call("verify", node="goal", answer=answer, apply=True))["passed"]
            [mission] = (await agent.call("status"))["missions"]
            assert (mission["counts"], mission["leading_goals"][0]["status"]) == ({"proved": 2}, "proved")

    asyncio.run(work())
    assert (built.root / "P/Base.lean").read_text() == BASE.replace("sorry", "by omega", 1)
    assert built.git("status", "--porcelain").split() == ["M", "P.lean", "M", "P/Base.lean"]
    built.git("checkout", ".")
    assert [task["claimed_by"] for task in built.json("tasks")["tasks"] if task["node"] == "m/step"] == [[]]


def test_statements_are_tested_warm_and_on_todays_definitions(built):
    async def work():
        async with connected(built) as agent:
            assert await agent.outcome("(n : Nat) (h : Small n) : n * n < 100") == "supported"
            [worker] = lean_workers(built)
            broken = await agent.call("test_statement", text="import P.Base\ntheorem new : Nope := sorry")
            assert (broken["derived"], broken["problems"][0]["code"]) == ([], "lean-error")
            built.write({"P.lean": SOURCE + "-- not imported\n"})
            assert await agent.outcome("(n : Nat) (h : Small n) : n * n < 81") == "refuted"
            assert lean_workers(built) == [worker]

            built.write({"P/Base.lean": BASE.replace("10", "9")})
            assert await agent.outcome("(n : Nat) (h : Small n) : n * n < 81") == "supported"
            built.write({"P/Base.lean": BASE.replace("10", "oops")})
            text = "import P.Base\ntheorem new : Small 1 := sorry"
            assert "does not build" in await agent.error("test_statement", text=text)

    asyncio.run(work())
    assert lean_workers(built) == []


def test_bad_arguments_get_an_error_and_end_nothing(tmp_path):
    project = unbuilt(tmp_path / "project")

    async def work():
        async with connected(project) as agent:
            assert "did you mean" in await agent.error("context", node="stepp")
            assert "no argument `aply`" in await agent.error("verify", node="step", proof="rfl", aply=True)
            assert "exclude each other" in await agent.error("verify", node="step", proof="rfl", answer="")
            assert "`apply` needs" in await agent.error("verify", node="step", apply=True)
            assert "give only" in await agent.error("verify", node="step", proof="rfl", action="fix")
            assert "no duration" in await agent.error("next_task", claim_as="agent", duration="soon")
            assert "action" in await agent.error("next_task", action=["dance"])
            assert "node" in await agent.error("context", node=7)
            assert "nothing" in await agent.error("nothing")
            project.write({"obligations/config.toml": "oops"})
            assert "config.toml:1" in await agent.error("status")
            project.write({"obligations/config.toml": ""})
            assert (await agent.call("next_task", claim_as="agent", node="goal"))["task"]["node"] == "m/goal"
            assert (await agent.call("release_task", claim_as="agent"))["released"] == ["m/goal"]

    asyncio.run(work())


def test_without_the_sdk_it_says_what_to_install(project):
    code = "import sys; sys.modules['mcp'] = None; from tracker.cli.app import main; main()"
    command = [sys.executable, "-c", code, "-C", project.root, "mcp"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 2
    assert "pip install 'lean-obligations[mcp]'" in result.stderr
