"""Reading teachers' files into items. Nothing here solves or stores them."""

from geotutor.importing.files import read_file, read_pasted
from geotutor.importing.items import Item, Parsed, Skipped
from geotutor.importing.parts import with_parts_together
from geotutor.importing.pictures import checked_picture

__all__ = ["Item", "Parsed", "Skipped", "checked_picture", "read_file", "read_pasted", "with_parts_together"]
