"""A program for workbook.py. In: a line of JSON, then a workbook. Out: a line of JSON, then one sheet as CSV."""

import csv
import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MIN_MEMORY = 250 * 2**20


def cap_memory(size: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a crash must not put the upload on disk
        with suppress(ValueError, OSError):  # macOS may refuse
            resource.setrlimit(resource.RLIMIT_AS, (size, size))


def spell_number(number: float) -> str:
    """The number as text that cannot be misread: a fourth decimal stops 1.234 from looking like a thousand."""
    text = f"{number:.15g}"
    return text + "0" if text[-4:-3] == "." and "e" not in text else text


def main() -> None:
    request = json.loads(sys.stdin.buffer.readline())
    cap_memory(max(MIN_MEMORY, 5 * request["max_bytes"]))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    candidates = [request["sheet"]] if request["sheet"] in names else visible or names
    loaded = (book.get_sheet_by_name(name, load_merged_cells=False) for name in candidates)
    chosen = max(loaded, key=lambda sheet: sheet.height * sheet.width)

    found = {"sheet": request["sheet"] or chosen.name, "sheets": names, "rows": chosen.height, "columns": chosen.width}
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="") as output:
        room = request["max_bytes"] - output.write(json.dumps(found) + "\n")
        writer = csv.writer(output)
        for row in chosen.iter_rows() if chosen.height else []:
            room -= writer.writerow([spell_number(cell) if type(cell) is float else cell for cell in row])
            if room < 0:
                break  # the caller sees that the output is past the limit


if __name__ == "__main__":
    main()
