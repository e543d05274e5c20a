"""The commands and ligatures of LaTeX's text that stand for characters."""

import re
from unicodedata import normalize

from markupsafe import escape


def by_name(table: str) -> dict[str, str]:
    """Of a table that is written as names and values in turn."""
    words = table.split()
    return dict(zip(words[::2], words[1::2], strict=True))


ACCENTS = by_name(
    "` \u0300 ' \u0301 ^ \u0302 ~ \u0303 = \u0304 u \u0306 . \u0307 \" \u0308 r \u030a H \u030b v \u030c"
    " c \u0327 k \u0328 d \u0323 b \u0331"
)
LETTERS = by_name("ss ß  o ø  O Ø  l ł  L Ł  ae æ  AE Æ  oe œ  OE Œ  aa å  AA Å  i ı  j ȷ")
LETTERS |= by_name("dh ð  DH Ð  th þ  TH Þ  dj đ  DJ Đ  ng ŋ  NG Ŋ")
_NAMED = r"""
    S §  P ¶  dots …  ldots …  textellipsis …  textendash –  textemdash —  textbackslash \  textunderscore _
    textasciitilde ~  textasciicircum ^  textbar |  textless <  textgreater >  textbullet •  textdegree °
    dag †  ddag ‡  textdagger †  copyright ©  textcopyright ©  textregistered ®  pounds £  euro €  checkmark ✓
    textquoteleft ‘  textquoteright ’  textquotedblleft “  textquotedblright ”  textquotesingle '  cprime ′
    textquotedbl "  textbraceleft {  textbraceright }  textsection §  texttimes ×  textasciigrave `
    guillemotleft «  guillemotright »
"""
SYMBOLS = {
    **by_name(_NAMED),
    **dict.fromkeys(["quad", "qquad", "space", "enspace", "enskip", "thinspace", *" \n\t\0,;:"], " "),
    **{character: character for character in "%$&#_{}"},
    **dict.fromkeys("-/@!", ""),
}
_LIGATURES = {"~": "\xa0", "--": "–", "---": "—", "``": "“", "&#39;&#39;": "”", "`": "‘", "&#39;": "’"}
_LIGATURE = re.compile("---?|``?|~|&#39;(?:&#39;)?")
_SPACE = re.compile(r"[ \t]*\n\s*|[ \t]{2,}")
_LETTER = re.compile(r"\\([a-zA-Z]+)(?:\{\}|\s*)")
_ACCENTED = re.compile(
    r"""\\(?:([`'^~=."])|([urHvckdb])(?![a-zA-Z]))\s*(?:\{\s*([^\W\d_])\s*\}|([^\W\d_]))"""
)
_MAX_ACCENTS = 2  # on one letter, as in Vietnamese


def typeset(text: str, *, ligatures: bool) -> str:
    """HTML for text that has no command."""
    html = _SPACE.sub(" ", str(escape(text)))
    return _LIGATURE.sub(lambda it: _LIGATURES[it[0]], html) if ligatures else html


def accented(accent: str, argument: str) -> str:
    letters = with_letters(argument).replace("ı", "i").replace("ȷ", "j").strip("{} ")
    if not letters[:1].isalpha():
        return letters or (accent if accent in "~^" else "")
    return normalize("NFC", letters[:1] + ACCENTS[accent] + letters[1:])


def with_letters(latex: str) -> str:
    """The same LaTeX, in which accents and commands for letters have become the letters."""
    latex = _LETTER.sub(lambda it: LETTERS.get(it[1], it[0]), latex)
    for _ in range(_MAX_ACCENTS):
        latex = _ACCENTED.sub(lambda it: accented(it[1] or it[2], it[3] or it[4]), latex)
    return latex
