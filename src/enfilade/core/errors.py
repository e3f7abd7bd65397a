"""The errors that a user can cause. Anything else that is raised is a bug."""


class EnfiladeError(Exception):
    """Base of every error whose message is fit to show to a user as it is."""


class InputError(EnfiladeError):
    """A file, an action or an argument that cannot be understood. Lists every problem found."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(self.problems)


class Refused(EnfiladeError):
    """An action that the rules forbid. `rule` is the id of the rule that forbids it."""

    def __init__(self, rule: str, reason: str) -> None:
        super().__init__(rule, reason)
        self.rule = rule
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.reason} [{self.rule}]"


class TooLarge(EnfiladeError):
    """An exact computation that would outgrow its budget. The message says what to lower."""
