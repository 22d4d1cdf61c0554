"""Mistakes that a user can mend."""


class LensError(Exception):
    """The message names the cause and what to do, in words written for the user."""


class DownloadError(LensError):
    """A model is not on this computer and could not be fetched."""
