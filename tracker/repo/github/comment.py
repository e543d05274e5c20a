"""The one comment that a pull request gets."""

from tracker.files import digest
from tracker.repo.github.api import Api
from tracker.repo.github.authors import Authors
from tracker.repo.github.records import Comment


def keep_comment(api: Api, number: int, project: str, text: str) -> None:
    """`project` tells apart the comments of several projects in one repository."""
    marker = f"<!-- obligations-report {digest(project)[:8]} -->"
    fields = {"body": f"{marker}\n\n{text.strip()}"}
    url, authors = api.url(f"issues/{number}/comments"), Authors(api)
    for comment in api.pages(f"{url}?per_page=100", list[Comment]):
        if (comment.body or "").startswith(marker) and authors.is_own(comment):
            if comment.body != fields["body"]:
                api.update(api.url(f"issues/comments/{comment.id}"), fields, Comment)
            return
    api.create(url, fields, Comment)
