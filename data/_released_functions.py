"""Released functions that take no `Offloader`. They share this one, and the bot never loads it."""

from functools import partial

from data.files.uploads import _read_upload
from data.log.anonymising import _anonymise, _anonymise_saved_items
from data.log.pruning import _prune
from data.workers.offload import Offloader

_OFFLOADER = Offloader()

in_worker = _OFFLOADER.in_worker
read_input = _OFFLOADER.read_input
by_size = _OFFLOADER.run_inline_or_in_thread
anonymise = partial(_anonymise, _OFFLOADER)
anonymise_saved_items = partial(_anonymise_saved_items, _OFFLOADER)
prune = partial(_prune, _OFFLOADER)
read_upload = partial(_read_upload, _OFFLOADER)
