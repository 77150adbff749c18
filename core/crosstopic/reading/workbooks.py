"""Reads Excel and OpenDocument workbooks."""

import io
import zipfile
from collections.abc import Collection

from python_calamine import CalamineWorkbook, SheetVisibleEnum

from crosstopic.errors import CrosstopicError
from crosstopic.reading import limits
from crosstopic.reading.extents import check_extents
from crosstopic.reading.headers import Grid
from crosstopic.reading.sheets import is_wanted, read_sheet
from crosstopic.reading.table import Table, cell_text
from crosstopic.reading.unsupported import refuse_by_parts
from crosstopic.settings.reading import Reading


def read_workbook(data: bytes, reading: Reading, chosen: Collection[str], likely_sheet: str | None) -> Table:
    try:
        if zipfile.is_zipfile(io.BytesIO(data)):
            refuse_by_parts((archive := zipfile.ZipFile(io.BytesIO(data))).namelist())
            check_extents(archive)
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        hidden = {about.name for about in workbook.sheets_metadata if about.visible != SheetVisibleEnum.Visible}
        grids = {name: _grid(workbook, name) if is_wanted(name, reading) else [] for name in workbook.sheet_names}
    except (CrosstopicError, KeyboardInterrupt):
        raise
    except BaseException as error:  # a damaged file can cause a Rust panic, which is not an Exception
        raise CrosstopicError(
            f"This is not a readable workbook ({error}). If it has a password, save a copy without."
        ) from error
    return read_sheet(grids, reading, chosen, likely_sheet, hidden=hidden)


def _grid(workbook: CalamineWorkbook, name: str) -> Grid:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    limits.check_table(sheet.height, sheet.width)
    return [[cell_text(cell) for cell in row] for row in sheet.to_python()]
