"""The one error that input can cause. It carries a code and values; a page puts it into words."""


class InputError(Exception):
    def __init__(self, code: str, **values: object) -> None:
        super().__init__(code, values)
        self.code = code
        self.values = values
        # Set by whoever knows the reader's language.
        self.sentence = ""

    def __str__(self) -> str:
        return self.sentence or f"{self.code}: {self.values}"

    def at(self, **place: object) -> "InputError":
        """The same error, with more about the place where it arose, such as its `row`."""
        return InputError(self.code, **(place | self.values))
