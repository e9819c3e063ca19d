"""The one error that input can cause. It carries a code and values; a page puts it into words."""


class InputError(Exception):
    def __init__(self, code: str, **values: object) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values

    def at(self, **place: object) -> "InputError":
        """The same error, with the `field`, `row` or `column` where it arose."""
        return InputError(self.code, **(place | self.values))
