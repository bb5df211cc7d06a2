"""The one error that the lip reader raises on purpose."""


class InputError(Exception):
    """Footage, text or settings that cannot be used.

    `code` is stable, for programs. `detail` names the cause and the remedy, for people, and never holds
    a path of the server.
    """

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail
