import time
from contextlib import closing

import pytest

from tests.github.server import REPOSITORY, TOKEN, Fault, GitHub
from tracker.errors import InputError
from tracker.repo.github.api import Api, GitHubError, RefusedError, UncertainError
from tracker.repo.github.records import Issue


@pytest.fixture
def api(github, waits):
    return Api(github.url, TOKEN, REPOSITORY)


def listed(api):
    return [issue.number for issue in api.pages(api.url("issues?direction=asc"), list[Issue])]


def create(api):
    return api.create(api.url("issues"), {"title": "T"}, Issue)


def test_pages_are_followed_by_their_links(api, github):
    for _ in range(65):
        github.add_issue()
    assert listed(api) == list(range(1, 66))
    assert [it.path for it in github.requests[1:]] == ["/repositories/42/issues"] * 2
    assert {it.headers["X-GitHub-Api-Version"] for it in github.requests} == {"2022-11-28"}


@pytest.mark.parametrize("status", [403, 429])
def test_retry_after_is_obeyed_and_the_write_is_made_once(api, github, waits, status):
    github.faults.append(Fault("POST", "issues", status, {"Retry-After": "17"}))
    assert create(api).number == len(github.issues) == 1
    assert 17 in waits


def test_a_used_up_quota_is_waited_out(api, github, waits):
    headers = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": int(time.time()) + 100}
    github.faults.append(Fault("GET", "issues", 403, headers))
    assert listed(api) == []
    assert waits == [pytest.approx(100, abs=5)]


def test_a_quota_that_returns_late_is_not_waited_for(api, github, waits):
    headers = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": int(time.time()) + 3000}
    github.faults.append(Fault("GET", "issues", 403, headers))
    with pytest.raises(GitHubError, match="again in 50 minutes"):
        listed(api)
    assert waits == []


def test_a_limit_without_headers_backs_off_from_a_minute_and_gives_up(api, github, waits):
    github.faults.append(Fault("GET", "issues", 403, message="You hit a secondary rate limit.", times=99))
    with pytest.raises(GitHubError):
        listed(api)
    assert (waits, len(github.requests)) == ([60, 120, 240], 4)


@pytest.mark.parametrize(
    ("status", "remedy"), [(401, "expired"), (403, "access"), (404, "name"), (410, "switch on")]
)
def test_a_refusal_is_final_and_never_shows_the_token(api, github, status, remedy):
    github.faults.append(Fault("GET", "issues", status, message=f"No to {TOKEN}"))
    with pytest.raises(RefusedError, match=remedy) as raised:
        listed(api)
    assert "No to ***" in str(raised.value)
    assert len(github.requests) == 1


@pytest.mark.parametrize("fault", [{"status": 502}, {"stall": True}])
def test_a_read_is_repeated_but_a_creation_is_not(api, github, monkeypatch, fault):
    monkeypatch.setattr("tracker.repo.github.api.TIMEOUT_SECONDS", 1)
    github.faults += [Fault("GET", "issues", **fault), Fault("POST", "issues", after_effect=True, **fault)]
    assert listed(api) == []
    with pytest.raises(UncertainError):
        create(api)
    assert len(github.issues) == 1


def test_a_renamed_repository_is_followed_and_a_write_stays_a_write(github, waits):
    api = Api(github.url, TOKEN, "example-org/old")
    github.faults.append(Fault("POST", "old", 301, {"Location": "/repositories/42/issues"}))
    assert create(api).title == "T"


@pytest.mark.parametrize(("status", "header"), [(302, "Location"), (200, "Link")])
def test_nothing_is_sent_to_another_host(api, github, status, header):
    with closing(GitHub()) as other:
        value = other.url if header == "Location" else f'<{other.url}>; rel="next"'
        github.answer = lambda request: (status, [], {header: value})
        with pytest.raises(GitHubError, match="another host"):
            listed(api)
        assert other.requests == []


def test_a_list_that_goes_round_ends(api, github):
    github.answer = lambda request: (200, [], {"Link": f'<{github.url}/again>; rel="next"'})
    with pytest.raises(GitHubError, match="goes round"):
        listed(api)


def test_a_server_that_is_not_the_api_is_named(api, github):
    github.answer = lambda request: (200, "<html>", {})
    with pytest.raises(GitHubError, match="check GITHUB_API_URL"):
        listed(api)


def test_netrc_does_not_replace_the_token(api, github, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login someone password other\n")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    listed(api)
    assert github.requests[0].headers["Authorization"] == f"Bearer {TOKEN}"


def test_a_pasted_token_is_trimmed_and_a_broken_one_is_not_shown(github):
    assert listed(Api(f"{github.url}/", f"{TOKEN}\r\n", REPOSITORY)) == []
    with pytest.raises(InputError) as raised:
        Api(github.url, "first\nsecond", REPOSITORY)
    assert "first" not in str(raised.value)


@pytest.mark.parametrize("root", ["http://ghe.invalid/api/v3", "ghe.invalid", "https://me:pw@ghe.invalid"])
def test_an_unsafe_address_is_refused_before_any_request(root):
    with pytest.raises(InputError, match="not an https address"):
        Api(root, TOKEN, REPOSITORY)
