import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from tracker.reports import markdown

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
TEXTS = st.text("ab1 \n\\`*_[]()<>&|~$#!@:.-+=;/", max_size=16).filter(str.strip)


def shown(html):
    return unescape(html).replace("\u200b", "")


@settings(max_examples=400)
@given(TEXTS)
def test_any_text_renders_as_itself(text):
    line = " ".join(text.split())
    assert shown(re.fullmatch("<p>([^<]*)</p>\n", GITHUB.render(markdown.inline(text)))[1]) == line
    assert shown(re.fullmatch("<p><code>([^<]*)</code></p>\n", GITHUB.render(markdown.code(text)))[1]) == line
    [block] = GITHUB.parse(markdown.fence(text, "lean"))
    assert block.content == text.strip("\n") + "\n"


def test_cells_keep_their_bars():
    row = f"| {markdown.inline('|x| < 1')} | {markdown.code('|x| < 1', in_table=True)} |"
    cells = re.findall("<td>(.*)</td>", GITHUB.render(f"| a | b |\n|-|-|\n{row}"))
    assert cells == ["|x| &lt; 1", "<code>|x| &lt; 1</code>"]


@pytest.mark.parametrize("text", ["@octocat", "#12", "GH-12", ":tada:"])
def test_nothing_is_mentioned(text):
    rendered = GITHUB.renderInline(markdown.inline(f"see {text}"))
    assert text not in rendered
    assert shown(rendered) == f"see {text}"


def test_only_web_addresses_become_links():
    assert markdown.link("a", "https://example.org/a b(c)") == "[a](https://example.org/a%20b%28c%29)"
    assert markdown.link("a", "javascript:alert(1)") == "a"
