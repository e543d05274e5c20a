"""Commands of LaTeX and its common packages, in terms of those that the writers and the converter have."""

from tracker.latex.macros import Macro, Parameter, macro
from tracker.reports.prose.characters import by_name


def _each(names: str, meaning: Macro) -> dict[str, Macro]:
    return {f"\\{name}": meaning for name in names.split()}


def _starred(body: str, arguments: int) -> Macro:
    """It may have a star and an option before its arguments, which so count from 3."""
    return Macro(body, (Parameter("flag", "*"), Parameter("optional"), *[Parameter()] * arguments))


def _pairs(text: str, wrapper: str = "{}") -> dict[str, Macro]:
    return {f"\\{name}": Macro(wrapper.format(it)) for name, it in by_name(text).items()}


_SIZES = "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge larger smaller"
_GREEK = """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi
    rho sigma tau upsilon phi varphi chi psi omega"""
_ANYWHERE = {
    **_each(_SIZES, Macro("")),
    **_each("xspace qedhere qed allowbreak nobreak hfill hfil hss vfill noindent indent strut", Macro("")),
    **_each("centering raggedright raggedleft normalfont unskip ignorespaces leavevmode", Macro("")),
    **_each(
        "smallskip medskip bigskip boldmath unboldmath phantomsection makeatletter makeatother", Macro("")
    ),
    **_each("displaybreak pagebreak nopagebreak linebreak nolinebreak allowdisplaybreaks", macro("", 1, "")),
    **_each("vspace index todo marginpar marginnote glossary", _starred("", 1)),
    **_each("rule setlength addtolength settowidth", _starred("", 2)),
    **_each("texorpdfstring", macro("#1", 2)),
}
IN_MATHS = {
    **_ANYWHERE,
    **_each("dotsc dotso mathellipsis hdots", Macro(r"\ldots")),
    **_each("dotsb dotsi dotsm", Macro(r"\cdots")),
    **_each("mathbbm mathds mathbbmss mathbbold varmathbb", Macro(r"\mathbb")),
    **_each("mbox hbox textnormal textup textmd makebox", _starred(r"\text{#3}", 1)),
    **_each(
        "ensuremath mathclap mathllap mathrlap mathnormal cramped mathlarger mathsmaller", macro("{#1}", 1)
    ),
    **_each("clap llap rlap", Macro(r"\text")),
    **_each("vcenter vbox shoveleft shoveright lefteqn num", macro("{#1}", 1)),
    **_each("footnote leftroot uproot cline noalign", macro("", 1)),
    **_each("footnotemark toprule midrule bottomrule", Macro("")),
    **_each("nicefrac sfrac faktor", macro("{#1}/{#2}", 2)),
    **_each("pmb mathbfit mathbold vectorbold vb", Macro(r"\boldsymbol")),
    **_each("scalebox rotatebox raisebox parbox colorbox", _starred(r"\text{#4}", 2)),
    **_each("nonscript displaylimits", Macro("")),
    **_each("textsuperscript", macro(r"{}^{\text{#1}}", 1)),
    **_each("textsubscript", macro(r"{}_{\text{#1}}", 1)),
    r"\colon": Macro(r"\mkern2mu{:}\mkern6mu"),  # as amsmath spaces it, where the converter leaves no room
    r"\mathchoice": macro("{#2}", 4),  # the branch for running text is the plainest
    r"\mathpalette": macro(r"#1\textstyle{#2}", 2),
    r"\buildrel": Macro(r"\stackrel{#1}{#2}", (Parameter("delimited", r"\over"), Parameter())),
    r"\infer": macro(r"\dfrac{#3}{#2}\,{#1}", 3, ""),
    r"\resizebox": _starred(r"\text{#5}", 3),
    r"\smash": macro("{#2}", 2, ""),
    r"\substack": macro(r"\begin{subarray}{c}#1\end{subarray}", 1),
    r"\textcolor": _starred(r"{\color{#3}#4}", 2),
    r"\multicolumn": macro("#3", 3),
    r"\accentset": Macro(r"\overset"),
    r"\cancelto": macro(r"\cancel{#2}^{#1}", 2),
    r"\hdotsfor": macro(r"\cdots", 1),
    r"\href": macro("#2", 2),
    r"\adjustlimits": Macro(""),
    r"\smashoperator": macro("#2", 2, ""),
    r"\abs": _starred(r"\left|#3\right|", 1),
    r"\norm": _starred(r"\left\|#3\right\|", 1),
    r"\dd": Macro(r"\mathrm{d}"),
    r"\SI": macro(r"#1\,\mathrm{#2}", 2),
    r"\root": Macro(r"\sqrt[#1]", (Parameter("delimited", r"\of"),)),
    r"\varprojlim": Macro(r"\mathop{\underleftarrow{\mathrm{lim}}}"),
    r"\varinjlim": Macro(r"\mathop{\underrightarrow{\mathrm{lim}}}"),
    r"\varliminf": Macro(r"\mathop{\underline{\mathrm{lim}}}"),
    r"\varlimsup": Macro(r"\mathop{\overline{\mathrm{lim}}}"),
    **{rf"\up{name}": Macro(rf"\mathrm{{\{name}}}") for name in _GREEK.split()},
    **{
        rf"\{name}": Macro(rf"\operatorname{{{name}}}") for name in ("tr", "Tr", "rank", "erf", "Res", "sech")
    },
    **_pairs(
        r"""sp ^  sb _  centernot \not
        cr \\  enskip \enspace  textsl \textit  scr \mathscr  intop \int  smallint \int
        ointop \oint  smallsetminus \setminus  shortmid \mid  nshortmid \nmid  napprox \not\approx
        slash /  xlongrightarrow \xrightarrow  xlongleftarrow \xleftarrow
        xlongleftrightarrow \xleftrightarrow
        xLongrightarrow \xRightarrow  overarc \overparen  wideparen \overparen  widebar \overline
        mathdollar \$  mathsection \S  lBrack \llbracket  rBrack \rrbracket  adots \iddots
        EuScript \mathcal"""
    ),
    **_pairs(
        "mapsfrom ↤  longmapsfrom ⟻  longhookrightarrow ↪  longtwoheadrightarrow ↠  Perp ⫫", r"\mathrel{{{}}}"
    ),
    **_pairs("sslash ⫽  bigboxplus ⊞", r"\mathbin{{{}}}"),
}
IN_TEXT = {
    **_ANYWHERE,
    **_each("newpage clearpage cleardoublepage tableofcontents listoffigures listoftables", Macro("")),
    **_each("newblock sloppy fussy frenchspacing hline toprule midrule bottomrule footnotemark", Macro("")),
    **_each(
        "upshape rm rmfamily sf sffamily mdseries selectfont negthinspace nonumber notag begingroup endgroup",
        Macro(""),
    ),
    **_each(
        "text textrm textsf textup textmd textnormal mbox hbox vbox fbox centerline ensuretext", Macro("")
    ),
    **_each(
        "hspace color theoremstyle pagestyle thispagestyle pagenumbering date thanks cline", _starred("", 1)
    ),
    **_each(
        "home github dochome hypersetup usetikzlibrary tikzset phantom hphantom vphantom", _starred("", 1)
    ),
    **_each("keywords subjclass address email affil cmidrule setlist captionsetup label", _starred("", 1)),
    **_each("uses proves discussion alsoIn", macro("", 1)),
    **_each("leanok mathlibok notready", Macro("")),
    **_each("addcontentsline definecolor graphcolor", macro("", 3)),
    **_each("textcolor colorbox scalebox rotatebox raisebox parbox hypertarget hyperlink", _starred("", 1)),
    **_each("resizebox multirow fcolorbox", _starred("", 2)),
    **_each("makebox framebox", Macro("", (Parameter("optional"),) * 2)),
    **_each("newline par tabularnewline", Macro("\\\\")),
    **_each("State STATE Statex EndIf ENDIF EndFor ENDFOR EndWhile ENDWHILE EndFunction", Macro("\\\\")),
    **{
        f"\\{spelling}": macro(rf"\\\textbf{{{word.lower()}}} {'#1' * count}", count)
        for words, count in (("If ElsIf For ForAll While Function", 1), ("Else Require Ensure Return", 0))
        for word in words.split()
        for spelling in (word, word.upper())
    },
    r"\bgroup": Macro("{"),
    r"\egroup": Macro("}"),
    r"\and": Macro(", "),
    r"\enquote": macro("“#1”", 1),
    r"\path": Macro(r"\texttt"),
    r"\nolinkurl": Macro(r"\texttt"),
    r"\lstinline": Macro(r"\texttt"),
    r"\mintinline": _starred(r"\texttt", 1),
    r"\doi": macro(r"\href{https://doi.org/#1}{doi:#1}", 1),
    r"\footnotetext": Macro(r"\footnote"),
    r"\bysame": Macro("———"),
    **_pairs("LaTeX LaTeX  TeX TeX  LaTeXe LaTeX  BibTeX BibTeX  slash /"),
}
