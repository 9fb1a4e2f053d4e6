"""What the lab is asked about: an encounter or an adventure of the library."""

from typing import NamedTuple

from affray.engine.saved_state import State
from affray.errors import InputError
from affray.i18n import msg
from affray.lab.adventure_setups import Carried, Subject
from affray.table.adventures import wounds_of
from affray.table.storage.library import Library
from affray.table.storage.store import Store
from affray.web.editor.adventures.drafts import AdventureDraft
from affray.web.editor.drafts import Draft


class Stored(NamedTuple):
    address: str  # of its builder
    subject: Subject | None  # None while it has errors
    cast: Draft

    def checked(self) -> Subject:
        if self.subject is None:
            raise InputError(msg("This has errors. Open it in the builder to fix them."))
        return self.subject


def stored_subject(id: int, library: Library) -> Stored:
    """The library gives no two items the same id, whatever their kinds."""
    if any(item.id == id for item in library.items("adventure")):
        plan = AdventureDraft.stored(id, library)
        return Stored(f"/adventures/{id}", plan.check().adventure, plan.cast)
    draft = Draft.stored(id, library)
    return Stored(f"/encounters/{id}", draft.check().encounter, draft)


def carried_from(store: Store, carry: int) -> Carried | None:
    """The saved fight `carry`, or None if that is 0."""
    return wounds_of(store, carry) if carry else None


def state_after(store: Store, carry: int, subject: Subject) -> State | None:
    """The start with the party as the saved fight `carry` left it, or None if that is 0."""
    carried = carried_from(store, carry)
    return carried.into(subject) if carried else None
