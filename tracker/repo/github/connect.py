"""Which API, token and repository a command on someone's own machine means."""

import os
import re
from urllib.parse import urlsplit

from tracker.errors import InputError
from tracker.project import CONFIG_FILE
from tracker.repo.checkout import Checkout
from tracker.repo.github.api import PUBLIC_API, Api

_OWNER_AND_NAME = re.compile(r"[\w-]+/(?!\.+$)[\w.-]+", re.ASCII)


def connect(checkout: Checkout) -> Api:
    """The host comes from the environment alone, so that no checkout can say where the token goes."""
    address = urlsplit(checkout.url)
    repository = address.path.strip("/") or os.environ.get("GITHUB_REPOSITORY", "")
    if not _OWNER_AND_NAME.fullmatch(repository):
        raise InputError(
            "no GitHub repository is known; add a git remote,"
            f' or put `repository = "OWNER/NAME"` in {CONFIG_FILE}'
        )
    root = os.environ.get("GITHUB_API_URL")
    if not root and address.hostname not in (None, "github.com", "www.github.com"):
        raise InputError(f"{checkout.url} is not on github.com; for GitHub Enterprise, set GITHUB_API_URL")
    return Api(
        root or PUBLIC_API, os.environ.get("GITHUB_TOKEN") or os.environ.get("GH_TOKEN", ""), repository
    )
