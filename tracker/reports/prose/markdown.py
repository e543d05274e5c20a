"""Markdown with maths as HTML. HTML in it stays text, and it loads no picture."""

import re
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

from markupsafe import Markup, escape

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

# Markdown escapes a plain bracket in the same way, so a display starts with a space or a command.
_IN_BRACKETS = re.compile(r"\\\((.{1,2000}?)\\\)|\\\[(?=\s|\\[a-zA-Z])(.{1,2000}?)\\\]", re.DOTALL)


def markdown_to_html(text: str, formula: Callable[[str, bool], str], address: Callable[[str], str]) -> Markup:
    """`formula` converts LaTeX, displayed or not. `address` gives where a link leads, or nothing."""
    return Markup(_parser().render(text, {"formula": formula, "address": address}))


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.amsmath import amsmath_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin
    from mdit_py_plugins.gfm_autolink import gfm_autolink_plugin

    options = {"html": False, "alerts": True, "tasklists": True}
    parser = MarkdownIt("commonmark", options).enable(["table", "strikethrough"]).use(gfm_autolink_plugin)
    parser.use(dollarmath_plugin, double_inline=True, allow_labels=False, allow_blank_lines=False)
    parser.use(amsmath_plugin)
    parser.inline.ruler.before("escape", "brackets", _read_brackets)
    for rule in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(rule, _render_formula)
    parser.add_render_rule("fence", _render_fence)
    parser.add_render_rule("link_open", _render_link)
    parser.add_render_rule("image", _render_image)
    for rule in ("heading_open", "heading_close"):
        parser.add_render_rule(rule, _render_heading)
    return parser


def _read_brackets(state: "StateInline", silent: bool) -> bool:
    """LaTeX's other way to write a formula."""
    found = _IN_BRACKETS.match(state.src, state.pos, state.posMax)
    if found:
        if not silent:
            state.push("math_inline" if found[1] else "math_inline_double", "math", 0).content = found[0][
                2:-2
            ]
        state.pos = found.end()
    return bool(found)


def _render_formula(_: Any, tokens: Any, index: int, __: Any, env: Any) -> str:
    token = tokens[index]
    latex = token.content.removeprefix("`").removesuffix("`")  # GitHub also takes $`x`$
    return str(env["formula"](latex, token.type != "math_inline"))


def _render_fence(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    """GitHub shows a block of the language `math` as a formula."""
    if tokens[index].info.strip() == "math":
        return str(env["formula"](tokens[index].content, True))
    return str(renderer.fence(tokens, index, options, env))


def _render_link(_: Any, tokens: Any, index: int, __: Any, env: Any) -> str:
    address = env["address"](tokens[index].attrs["href"])
    return f'<a href="{escape(address)}">' if address else "<a>"


def _render_image(_: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    """A link to the picture: the pages load nothing from elsewhere."""
    token = tokens[index]
    address = env["address"](token.attrs["src"])
    label = escape(token.content or "picture")
    return f'<a href="{escape(address)}">{label}</a>' if address else str(label)


def _render_heading(_: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    """Below the page's own two levels."""
    token = tokens[index]
    return f"<{'/' if token.nesting < 0 else ''}h{max(3, min(6, int(token.tag[1]) + 1))}>"
