"""Keeping a clustering and its edits in the store: under the name that the user gave it, or else as a draft."""

from dataclasses import dataclass

from crosstopic.result import Result
from crosstopic.saving import analyses, drafts
from crosstopic.storage.database import checked_name
from crosstopic.storage.shelves import Shelf


@dataclass(frozen=True, eq=False)
class Copy:
    """A stored result, as this browser tab last read or wrote it."""

    shelf: Shelf[Result]
    name: str
    revision: str | None
    result: Result

    @classmethod
    def read(cls, shelf: Shelf[Result], name: str) -> "Copy":
        revision = shelf.revision(name)  # read first, so that a change in between is detected later
        return cls(shelf, checked_name(name), revision, shelf.load(name))

    @classmethod
    def write(cls, shelf: Shelf[Result], name: str, result: Result, replace: bool) -> "Copy":
        name = shelf.save(result, name, replace)
        return cls(shelf, name, shelf.revision(name), result)

    @property
    def is_draft(self) -> bool:
        return self.shelf is drafts

    def is_intact(self) -> bool:
        """Return False if it has since been replaced or deleted, by another page, tab or command."""
        return self.shelf.revision(self.name) == self.revision


@dataclass(eq=False)
class Work:
    """One clustering with its edits, and where it is stored."""

    copy: Copy | None = None

    @property
    def name(self) -> str:
        """The name under which it was last saved, or ""."""
        return self.copy.name if self.copy and not self.copy.is_draft else ""

    def stored(self, result: Result) -> Copy | None:
        """Return the stored copy if it holds exactly this result, and otherwise None."""
        return copy if (copy := self._intact()) and copy.result is result else None

    def owns(self, name: str) -> bool:
        """Return whether the name is that of this work's own stored copy, unchanged by others."""
        return checked_name(name) == self.name and bool(self._intact())

    def save(self, result: Result, name: str, replace: bool) -> None:
        before = self._intact()
        self.copy = Copy.write(analyses, name, result, replace or self.owns(name))
        if before and before.is_draft:
            drafts.delete(before.name, with_examples=False)

    def follow(self, result: Result, title: str, is_edited: bool) -> None:
        """Update the stored copy, or make or delete a draft.

        A copy that someone else has changed is left alone.
        """
        copy = self._intact()
        if copy and (is_edited or not copy.is_draft):
            if copy.result is not result:
                self.copy = Copy.write(copy.shelf, copy.name, result, replace=True)
        elif is_edited:
            self.copy = Copy.write(drafts, drafts.new_name(title), result, replace=False)
        else:
            self.copy = None
            if copy:
                drafts.delete(copy.name, with_examples=False)

    def _intact(self) -> Copy | None:
        return self.copy if self.copy and self.copy.is_intact() else None
