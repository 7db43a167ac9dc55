"""File to Document."""


def read(source):
    raise NotImplementedError
