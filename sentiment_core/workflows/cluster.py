"""Score on a Dask cluster. Its workers get the model's files, so they need share no disk."""

import shutil
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sentiment_core.errors import LensError
from sentiment_core.models.classifier import Classifier, Floats
from sentiment_core.models.library import load_model
from sentiment_core.workflows.scoring import Scorer, probabilities_of

try:
    import distributed
except ImportError as error:
    raise LensError(
        'Scoring on a cluster needs Dask. Install it with: pip install "sentiment-lens[dask]"'
    ) from error

_CONNECT_SECONDS, _POLL_SECONDS, _NO_WORKER_SECONDS = 10, 2, 60
_MODEL_FILES = {".json", ".safetensors", ".bin", ".txt", ".model"}
_CARRY_ON = "The same command carries on from here."


@dataclass
class _ModelFiles(distributed.WorkerPlugin):  # type: ignore[misc]
    """Dask sets it up on every worker, also on one that joins or restarts later."""

    name: str
    source: str
    files: dict[str, bytes] = field(repr=False)

    def setup(self, worker: Any) -> None:
        if self.files:  # a hub model has none: each worker fetches it by name
            self.source = str(Path(worker.local_directory) / self.name)
        for name, content in self.files.items():
            (path := Path(self.source) / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def teardown(self, worker: Any) -> None:
        shutil.rmtree(Path(worker.local_directory) / self.name, ignore_errors=True)


def _on_worker(plugin: str, texts: list[str]) -> Floats:
    source: Any = distributed.get_worker().plugins[plugin]
    return probabilities_of(load_model(source.source), texts)


@dataclass(frozen=True, eq=False)
class _OnCluster(Scorer):
    client: Any
    plugin: str

    def begin(self, texts: list[str]) -> Callable[[], Floats]:
        future = self.client.submit(_on_worker, self.plugin, texts, pure=False)
        return lambda: self._result(future)

    def _result(self, future: Any) -> Floats:
        last_worker = time.monotonic()
        while time.monotonic() - last_worker < _NO_WORKER_SECONDS:
            try:
                with suppress(TimeoutError):
                    found: Floats = future.result(_POLL_SECONDS)
                    return found
                last_worker = time.monotonic() if self.client.nthreads() else last_worker
            except LensError:
                raise
            except Exception as error:  # whatever went wrong on another machine
                reason = str(error).partition("\n")[0][:200] or type(error).__name__
                raise LensError(f"The cluster stopped the work ({reason}). {_CARRY_ON}") from error
        raise LensError(f"The cluster has no worker. Start one with `dask worker`. {_CARRY_ON}")


@contextmanager
def on_cluster(address: str, model: Classifier, source: str) -> Iterator[Scorer]:
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, RuntimeError) as error:
        raise LensError(
            f"Could not reach a Dask scheduler at {address}. Check that `dask scheduler` is "
            "running there, and give its address as tcp://HOST:PORT."
        ) from error
    folder = Path(source)
    paths = folder.rglob("*") if folder.is_dir() else ()
    files = {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in paths
        if path.suffix in _MODEL_FILES and path.is_file()
    }
    plugin = _ModelFiles(f"sentiment-lens-{uuid.uuid4().hex}", source, files)
    with client:
        try:
            client.register_plugin(plugin)
        except Exception as error:
            raise LensError(
                f"The cluster could not take the model ({error}). Install the same release of "
                "Sentiment Lens on its scheduler and workers."
            ) from error
        try:
            yield _OnCluster(model, client, plugin.name)
        finally:
            with suppress(Exception):  # the cluster may be gone
                client.unregister_worker_plugin(plugin.name)
