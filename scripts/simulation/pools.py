"""What the list of sources says of a pool. One that it lacks is an edited kind of its own."""

from stylonet.library.shipped import language_code, sources


def kind_of(pool: str) -> str:
    """A language's novels lie in several pools, and are one kind."""
    novels = pool in sources() and sources()[pool].form == "novels"
    return f"{language_code(pool)}-novels" if novels else pool


def is_typed(pool: str) -> bool:
    return pool in sources() and sources()[pool].typed


def of_strangers(pool: str) -> bool:
    """Whether its writers serve only as strangers, and are never listed or anyone's peers."""
    return pool in sources() and sources()[pool].ships == "as strangers"
