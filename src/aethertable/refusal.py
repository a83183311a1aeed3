"""The exception for anything that Aethertable declines to do."""


class Refusal(Exception):
    """Something was not done, for the reason in `message`, and nothing changed.

    `code` is a stable word for programs. `remedy`, when there is one, names the option that
    lets the same move through: `rewind`, `override`, `stand_in` or `ask`.
    """

    def __init__(self, code: str, message: str, remedy: str | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.remedy = remedy

    def __reduce__(self) -> tuple[type["Refusal"], tuple[str, str, str | None]]:
        """Support pickling, so that a worker process can raise a refusal."""
        return Refusal, (self.code, self.message, self.remedy)
