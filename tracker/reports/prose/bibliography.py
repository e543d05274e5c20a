"""Citations, and the entries that they lead to: from `.bib` files or `thebibliography`."""

import logging
import posixpath
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from unicodedata import normalize

from markupsafe import escape

from tracker.files import decode_loosely
from tracker.latex.source import Place
from tracker.reports.prose.characters import with_letters
from tracker.reports.prose.latex import PARAGRAPH, LatexWriter, in_brackets
from tracker.reports.prose.placeholders import View
from tracker.reports.prose.plain_text import plain_text

_AUTHOR_AND_YEAR = re.compile(r"(.*)\((\w*)\).*")  # natbib's label of a `\bibitem`


@dataclass(kw_only=True)
class BibliographyEntry:
    """Its texts are HTML."""

    text: str = ""
    label: str = ""
    authors: str = ""  # in short
    year: str = ""
    anchor: str = ""


class Bibliography:
    def __init__(self, writer: LatexWriter, page: str) -> None:
        self.page = page
        self.entries: dict[str, BibliographyEntry] = {}  # by key, in the order of the list
        self.style = "plain"
        self._writer = writer
        self._files: dict[str, Place] = {}
        self._cited: dict[str, Place] = {}
        # The entry being written, and where its text starts.
        self._item: tuple[BibliographyEntry, int] | None = None

    def follow(self, command: str) -> bool:
        """Carries out the command, if it is about the bibliography."""
        stream = self._writer.stream
        if command in ("bibliography", "addbibresource", "defaultbibliography"):
            stream.option()
            self._files.update((name, stream.place) for name, _ in stream.items())
        elif command == "bibliographystyle":
            self.style = stream.word()
        elif command == "bibitem":
            self._end_item()
            label = self._writer.html(stream.option() or "")
            natbib = _AUTHOR_AND_YEAR.fullmatch(label)
            entry = (
                BibliographyEntry(authors=natbib[1].strip(), year=natbib[2])
                if natbib
                else BibliographyEntry(label=label)
            )
            self.entries[stream.word()], self._item = entry, (entry, len(self._writer.out))
        elif command == "printbibliography":
            stream.option()
        else:
            return False
        return True

    def begin_list(self) -> None:
        self._writer.open("thebibliography").on_close.append(self._end_item)

    def cite(self, command: str, keys: list[str], before: str, after: str) -> str:
        for key in keys:
            self._cited.setdefault(key, self._writer.stream.place)
        placeholders = self._writer.placeholders
        return placeholders.hold(
            lambda view: placeholders.fill(self._citation(command, keys, before, after, view), view)
        )

    def finish(self, folder: str, read_file: Callable[[str], bytes | None], others: list[str]) -> None:
        """`others` are tried where the document names no file, as when it includes BibTeX's output."""
        failures = self._writer.failures
        if not self._cited.keys() <= self.entries.keys():
            contents = {} if self._files else {path: read_file(path) for path in others}
            for name, place in self._files.items():
                path = posixpath.normpath(posixpath.join(folder, name.removesuffix(".bib") + ".bib"))
                if contents.setdefault(path, read_file(path)) is None:
                    message = f"the bibliography `{name}` is not in the project; give its path from {folder}/"
                    failures.add("unknown-citation", name, place, message)
            self._add_from_files({path: decode_loosely(it) for path, it in contents.items() if it})
        for number, entry in enumerate(self.entries.values(), 1):
            entry.label, entry.anchor = entry.label or str(number), f"entry-{number}"
        for key, place in self._cited.items():
            if key not in self.entries and key != "*":
                message = (
                    f"no readable entry of the bibliography has the key `{key}`; add one, or mend the key"
                )
                failures.add("unknown-citation", key, place, message)

    def _end_item(self) -> None:
        if self._item:
            (entry, start), out = self._item, self._writer.out
            entry.text, out[start:], self._item = "".join(out[start:]).replace(PARAGRAPH, " "), [], None

    def _citation(self, command: str, keys: list[str], before: str, after: str, view: View) -> str:
        def link(key: str, text: str) -> str:
            if not (entry := self.entries.get(key)):
                return f'<span class="label">{escape(key)}</span>'
            hint = escape(plain_text(self._writer.placeholders.fill(entry.text, "title")))
            text = getattr(entry, text) or entry.label
            return (
                text if view == "title" else f'<a href="{self.page}#{entry.anchor}" title="{hint}">{text}</a>'
            )

        if command in ("citeauthor", "citeyear"):
            return ", ".join(link(key, "authors" if command == "citeauthor" else "year") for key in keys)
        names = [it.authors for it in filter(None, map(self.entries.get, keys)) if it.authors]
        lead = f"{', '.join(names)} " if names and command in ("citet", "textcite", "citealt") else ""
        return (
            ""
            if command == "nocite"
            else lead + in_brackets(before, [link(it, "label") for it in keys], after)
        )

    def _add_from_files(self, texts: dict[str, str]) -> None:
        spellings = {
            key.lower(): key for key in self._cited if key not in self.entries
        }  # BibTeX ignores case
        found: dict[str, tuple[tuple[str, ...], BibliographyEntry]] = {}
        for key, fields, place in _read_entries(texts):
            if key.lower() in spellings or "*" in spellings:
                found.setdefault(spellings.get(key.lower(), key), self._entry(fields, place))
        turn = {key: at for at, key in enumerate(self._cited)}
        in_turn = self.style.startswith(("unsrt", "ieee", "IEEE"))
        keys = sorted(found, key=lambda key: (turn.get(key, len(turn)) if in_turn else 0, found[key][0]))
        labels = [found[key][1].label for key in keys]
        for at, key in enumerate(keys):
            entry = self.entries[key] = found[key][1]
            if entry.label and labels.count(entry.label) > 1:
                entry.label += chr(ord("a") + labels[:at].count(entry.label) % 26)

    def _entry(self, fields: dict[str, str], place: Place) -> tuple[tuple[str, ...], BibliographyEntry]:
        """With what it is sorted by."""

        def html(latex: str) -> str:
            return self._writer.html(re.sub(r"(?<!\\)([%&#])", r"\\\1", latex), place)

        people = [
            (html(first), html(last))
            for first, last in _people(fields.get("author") or fields.get("editor", ""))
        ]
        surnames = [plain_text(last) for _, last in people]
        year, title = html(fields.get("year") or fields.get("date", "")[:4]), html(fields.get("title", ""))
        where = ("journal", "journaltitle", "booktitle", "series", "volume", "number", "pages", "publisher")
        details = [
            html(fields[it]) for it in (*where, "school", "institution", "howpublished") if it in fields
        ]
        sentences = [
            ", ".join(f"{first} {last}".strip() for first, last in people),
            title and f"<em>{title}</em>",
            ", ".join(filter(None, [*details, year])),
            html(fields.get("note", "")),
            self._writer.html(_links(fields), place),
        ]
        initials = (
            "".join(it[:1] for it in surnames[:3]) + "+"
            if len(surnames) > 4
            else "".join(it[:1] for it in surnames)
        )
        short = (surnames[0][:3] if len(surnames) == 1 else initials) or plain_text(title)[:3]
        label = str(escape(short)) + year[-2:] if "alpha" in self.style else ""
        authors = " and ".join(surnames) if len(surnames) < 3 else f"{surnames[0]} et al."
        text = ". ".join(it.rstrip(".") for it in sentences if it) + "."
        order = (
            _sortable(label),
            _sortable("   ".join(f"{last}  {first}" for first, last in people) or title),
            year,
            _sortable(title),
        )
        return order, BibliographyEntry(text=text, label=label, authors=str(escape(authors)), year=year)


def _read_entries(texts: dict[str, str]) -> Iterator[tuple[str, dict[str, str], Place]]:
    from bibtexparser import model
    from bibtexparser.entrypoint import parse_string

    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)  # a cited entry that fails is reported above
    for path, text in texts.items():
        library = parse_string(text)
        repaired = (
            getattr(it, "ignore_error_block", None) for it in library.failed_blocks
        )  # a field given twice
        for entry in (*library.entries, *(it for it in repaired if isinstance(it, model.Entry))):
            fields = {it.key.lower(): str(it.value) for it in entry.fields}
            yield entry.key, fields, (path, (entry.start_line or 0) + 1)


def _people(written: str) -> Iterator[tuple[str, str]]:
    """Given names and surnames."""
    from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names

    # The library would part a name at the `~` of `\~a`, and at the space of `\c c`.
    for name in split_multiple_persons_names(" ".join(with_letters(written).split())):
        parts = parse_single_name_into_parts(name, strict=False)
        yield (
            " ".join(parts.first),
            "et al." if name == "others" else " ".join([*parts.von, *parts.last, *parts.jr]),
        )


def _links(fields: dict[str, str]) -> str:
    doi, eprint, url = (re.sub(r"\\url|[{}\s]", "", fields.get(it, "")) for it in ("doi", "eprint", "url"))
    if doi:
        return rf"\url{{{doi if doi.startswith('http') else f'https://doi.org/{doi}'}}}"
    if not url and re.fullmatch(r"\d{4}\.\d{4,5}(v\d+)?|[a-z-]+/\d{7}", eprint):
        url = f"https://arxiv.org/abs/{eprint}"
    return rf"\url{{{url}}}" if url else ""


def _sortable(html: str) -> str:
    return re.sub(r"[^\w ]", "", normalize("NFKD", re.sub("<[^>]*>", "", html).replace("-", " ")).lower())
