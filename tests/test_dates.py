import pytest

from sentiment_core import LensError, read_table


def dated(saved, dates, **options):
    rows = "".join(f'"{date}",It was fine\n' for date in dates)
    table = read_table(saved(f"Date,comment\n{rows}"), **options)
    return table.dates().dt.strftime("%Y-%m-%d").fillna("").tolist()


@pytest.mark.parametrize(
    "dates",
    [
        ["2025/03/02", "2025/03/14"],
        ["02/03/2025", "14/03/2025"],
        ["3/2/25 4:10 PM", "3/14/25 9:00 AM"],
        ["02.03.2025", "14.03.2025"],
        ["2-Mar-25", "14-Mar-25"],
        ["March 2, 2025", "Friday, 14th March 2025"],
        ["2025-03-02T23:30:00-05:00", "2025-03-14T00:10:00.123Z"],
        ["2025/03/02 4:10:05 pm GMT+1", "2025/03/14 9:10:05 am GMT+1"],
        ["Sun Mar 02 10:00:00 +0000 2025", "Fri Mar 14 10:00:00 +0000 2025"],
        ["45718", "45730.5"],
        ["1740909600", "1741946400000"],
        ["20250302", "20250314"],
    ],
)
def test_any_spelling_gives_the_same_dates(dates, saved):
    assert dated(saved, [*dates, ""]) == ["2025-03-02", "2025-03-14", ""]


def test_day_or_month_first_is_asked_and_not_guessed(saved):
    with pytest.raises(LensError, match="01/02/2025 could have the day or the month first"):
        dated(saved, ["01/02/2025", "03/04/2025"])
    assert dated(saved, ["01/02/2025"], day_first=True) == ["2025-02-01"]
    assert dated(saved, ["01/02/2025"], day_first=False) == ["2025-01-02"]
