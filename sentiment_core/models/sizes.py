"""How much room a model takes."""

from pathlib import Path

from sentiment_core.files import read_record
from sentiment_core.models import MODEL_FORMAT, MODEL_RECORD


def bytes_on_disk(source: str) -> int:
    """A folder or a downloaded model, with the encoders that it cannot run without."""
    from huggingface_hub import try_to_load_from_cache

    folder = Path(source)
    if not folder.is_dir():
        config = try_to_load_from_cache(source, "config.json")
        return bytes_on_disk(str(Path(config).parent)) if isinstance(config, str) else 0
    shapes = [read_record(path, MODEL_FORMAT)["shape"] for path in folder.rglob(MODEL_RECORD)]
    encoders = {shape["encoder"] for shape in shapes if shape.get("encoder")}
    own = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    return own + sum(map(bytes_on_disk, encoders))
