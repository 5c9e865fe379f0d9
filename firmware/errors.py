"""Errors meant for people: each message names the cause and the cure, and needs no traceback."""


class MoesError(Exception):
    """A failure that is shown as one line."""

    exit_status = 1


class UsageError(MoesError):
    """A bad option, configuration or input file."""

    exit_status = 2


class RuleError(ValueError):
    """A mistake in a game's rules as the owner wrote them: a key, and a sentence of the catalogue with its facts."""

    def __init__(self, key: str, problem: str, /, **facts: object) -> None:
        self.key, self.problem, self.facts = key, problem, {name: str(fact) for name, fact in facts.items()}
        said = problem.format(**facts) if facts else problem
        super().__init__(f"{key}: {said}" if key else said)
