"""Numbers and lists, as they are said in a sentence."""

from collections.abc import Sequence


def percent(share: float) -> str:
    """Never rounds to all or none where that is not so."""
    if 0 < share <= 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= share < 1 else f"{share:.0%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def duration(seconds: float) -> str:
    if seconds < 100:
        return counted(max(2, round(seconds) if seconds < 20 else round(seconds / 5) * 5), "second")
    if seconds < 100 * 60:
        return counted(round(seconds / 60), "minute")
    return counted(round(seconds / 3600), "hour")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def quoted(text: str, longest: int = 60) -> str:
    """Cut after a whole word, where there is one to cut after."""
    flat = " ".join(text.split())
    if len(flat) <= longest:
        return f"“{flat}”"
    whole_words = flat[: longest + 1].rpartition(" ")[0]
    return f"“{whole_words if len(whole_words) > longest / 2 else flat[:longest]}…”"


def in_bytes(size: int) -> str:
    if size >= 2**30:
        return f"{size / 2**30:.1f} GB"
    return f"{size / 2**20:.0f} MB" if size >= 2**20 else f"{max(1, size // 2**10)} KB"
