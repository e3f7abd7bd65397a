"""What goes wrong with a request, and the status that each kind of fault answers with."""

from msgspec import Struct

from enfilade.core.errors import EnfiladeError, Refused, TooLarge


class Rejected(EnfiladeError):
    """A request that is turned away for a reason of the table's, and not of the rules'."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


class Problem(Struct, frozen=True):
    """Why a request failed. Nothing was changed."""

    error: str
    rule: str | None = None
    """The id of the rule that refused an action."""


MEANINGS = {
    400: "The request cannot be understood.",
    401: "The token is missing, wrong or revoked.",
    403: "This is not for this viewer, or the Host or Origin is not the table's.",
    404: "There is no such thing.",
    409: "The table has changed since `version`, or `key` was used for something else.",
    413: "The body is too large.",
    422: "The rules refuse this, or it is more work than the limit.",
    429: "Too much is being worked out already. Ask again soon.",
}


def problem(error: EnfiladeError) -> tuple[int, Problem]:
    if isinstance(error, Refused):
        return 422, Problem(error.reason, error.rule)
    status = error.status if isinstance(error, Rejected) else 400
    return 422 if isinstance(error, TooLarge) else status, Problem(str(error))
