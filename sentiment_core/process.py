"""Settings for a process of our own. Importing the package changes none of them."""

import atexit
import gc
import os
import sys
import warnings
from functools import cache

_FULL_COLLECTION_EVERY = 1_000  # Python's own is 10


@cache
def tune() -> None:
    """Call it before torch loads."""
    # On Linux, torch's threads spin 300,000 times before they sleep, which is four times slower
    # once anything else takes a core. With no spinning at all, LSTMs train far slower.
    os.environ.setdefault("GOMP_SPINCOUNT", "500")
    # Our libraries make a million lasting objects, which Python would search as they load and
    # again at exit.
    gc.set_threshold(*gc.get_threshold()[:2], _FULL_COLLECTION_EVERY)
    atexit.register(gc.freeze)
    # torch loads this compiler if it can. We compile nothing, and once frozen it reports leaks.
    sys.modules.setdefault("triton", None)  # type: ignore[arg-type]
    # torch_geometric causes it as it loads, in a part that we do not use.
    warnings.filterwarnings("ignore", "`torch.jit.script`", FutureWarning)
