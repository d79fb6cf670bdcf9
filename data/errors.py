"""What can go wrong in storage."""


class StoreError(Exception):
    """The database did not do what was asked. The message is one line, for whoever runs the bot."""


class Unconfirmed(StoreError):
    """The connection broke during a commit, so the write may or may not have landed."""


class Unreadable(Exception):
    """Stored data is damaged."""


class DamagedSavedItem(Unreadable):
    """Something in a library is damaged. The message is for its owner."""


class NewerFormat(Unreadable):
    """Stored data comes from a later release."""


class Redelivered(Exception):
    """This interaction has been counted before."""


class AlreadyTapped(Exception):
    """This button has been counted before."""
