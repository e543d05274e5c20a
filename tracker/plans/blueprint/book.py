"""The whole text of a blueprint in reading order, with its nodes marked. Only the pages need it."""

from msgspec import Struct

from tracker.latex.source import Passage, Place, prose
from tracker.plans.blueprint.records import Block, BlueprintNode


class Opening(Struct, tag=True):
    """Of a statement or a proof."""

    environment: str
    place: Place
    title: str
    labels: list[str]
    node: str  # the id; empty for a proof of something that is no node
    continues: bool  # further text for the box before it, as where attributes share a label


class Closing(Struct, tag=True):
    pass


class Book(Struct):
    folder: str  # from the project's root; the names of figures and bibliographies count from it
    items: list[Passage | Opening | Closing]
    statements: dict[str, str]  # by id, to tell which of them a `mission.toml` replaces


class BookWriter:
    """Joins the text between one statement's edge and the next, across files and macros."""

    def __init__(self) -> None:
        self._items: list[Passage | Block | Closing] = []
        self._pieces: list[str] = []
        self._joins: list[tuple[int, str, int]] = []
        self._size = 0

    @property
    def is_between_passages(self) -> bool:
        return not self._joins

    def add(self, text: str, place: Place | None) -> None:
        """`place` is needed unless the text goes on from the last."""
        if place:
            self._joins.append((self._size, *place))
        self._pieces.append(text)
        self._size += len(text)

    def open(self, block: Block) -> None:
        self._end_passage()
        self._items.append(block)

    def close(self) -> None:
        self._end_passage()
        self._items.append(Closing())

    def finish(self, folder: str, owners: dict[Block, BlueprintNode]) -> Book:
        """Leaves out what attributes repeat of a node."""
        self._end_passage()
        items: list[Passage | Opening | Closing] = []
        shown: dict[tuple[str, bool], set[str]] = {}  # the texts of each node's statement, and of its proof
        skipped = 0  # open blocks that are left out
        for item in self._items:
            if isinstance(item, Block):
                node, text = owners[item].id if item in owners else "", prose(item.text) if item.tag else ""
                is_proof = item.environment == "proof"
                earlier = shown.get((node, is_proof))
                if skipped or (item.tag and (text in {"", *earlier} if earlier else is_proof and not text)):
                    skipped += 1
                    continue
                shown.setdefault((node, is_proof), set()).add(text)
                labels = [] if is_proof else list(item.labels)
                continues = bool(item.tag and earlier and not is_proof)
                items.append(Opening(item.environment, item.place, item.title, labels, node, continues))
            elif skipped:
                skipped -= isinstance(item, Closing)
            else:
                items.append(item)
        return Book(folder, items, {node.id: node.statement for node in owners.values()})

    def _end_passage(self) -> None:
        if (text := "".join(self._pieces)).strip():
            self._items.append(Passage(text, joins=tuple(self._joins)))
        self._pieces, self._joins, self._size = [], [], 0
