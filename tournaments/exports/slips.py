"""What a server and a laptop tell each other, beside an event's rows."""

from typing import Annotated, Any, TypeVar

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from tournaments.exports import event_file
from tournaments.exports.differences import Step
from tournaments.models.tournament import MAX_BASE, MAX_PRINTED
from tournaments.wording.handover import refusal

MAX_MARKS = 50

Id = Annotated[str, Field(pattern=r"^[-A-Za-z0-9_]{1,16}$")]
Hex = Annotated[str, Field(pattern=r"^[0-9a-f]{0,64}$")]
Number = Annotated[int, Field(ge=0, le=2**53)]
Address = Annotated[str, Field(pattern=r"^[!-~]*$", max_length=MAX_BASE)]
# The addresses that the event's printed QR codes lead to.
Printed = Annotated[list[Address], Field(max_length=MAX_PRINTED)]


class Slip(BaseModel):
    """Unknown fields are ignored, so that a later version may add some."""

    edition: int = Field(default_factory=lambda: event_file.EDITION)


class Request(Slip):
    """The laptop shows its link. With a ticket of its own making, it uses the link up."""

    secret: Hex
    ticket: Hex = ""


class Offer(Slip):
    tournament: Id


class Outward(Slip):
    """It goes with the event to the laptop."""

    id: Id
    key: Hex
    server: Address
    made_at: AwareDatetime
    printed: Printed
    # For each player who was merged into another, that other.
    merged: dict[Id, Id]


class Homeward(Slip):
    """It goes with each snapshot, and alone to ask how the server stands. See `Loan`."""

    id: Id
    number: Number
    confirmed: Number
    marks: Annotated[list[Hex], Field(min_length=1, max_length=MAX_MARKS)]
    # The digest of the event as it now is, if that has been worked out.
    mark: Hex = ""
    # The laptop will change nothing more.
    last: bool = False
    printed: Printed = []
    # The snapshot, as its difference from the one with the digest `base`, or from nothing.
    base: Hex = ""
    steps: list[Step] | None = None


class Receipt(Slip):
    """The snapshot that the server has."""

    number: Number
    mark: Hex
    returned: bool


Kind = TypeVar("Kind", bound=Slip)


def read_slip(kind: type[Kind], given: Any) -> Kind:
    """`given` is JSON, or its value."""
    try:
        if isinstance(given, bytes):
            return kind.model_validate_json(given)
        return kind.model_validate(given)
    except ValidationError as error:
        raise refusal("damaged") from error


def slip_in_file(kind: type[Kind], content: dict[str, Any]) -> Kind:
    """`Outward` or `Homeward`. A file that goes the other way is told by a field of its own."""
    if not isinstance(given := content.get("handover"), dict):
        raise refusal("damaged")
    if ("marks" if kind is Outward else "key") in given:
        raise refusal("wrong-way")
    return read_slip(kind, given)


def check_editions(*, server: int, laptop: int) -> None:
    if server != laptop:
        raise refusal("upgrade-server" if server < laptop else "upgrade-laptop")
