"""A Word document's body, with its tables and text boxes."""

from io import BytesIO
from zipfile import ZipFile

import docx

from salton.core.sources.disk.files import failing_as
from salton.core.sources.disk.unpack import check_expansion
from salton.core.sources.document import Document
from salton.core.sources.source import ReadOptions

# Word keeps a second copy of each text box, for its older versions.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback' or self::w:moveFrom])]"
# Unlike a paragraph's own `text`, these take in tracked insertions and content controls.
_RUNS = "./w:r | ./*[not(self::w:r or self::w:del or self::w:moveFrom)]//w:r[not(ancestor::w:del)]"


def read(data: bytes, options: ReadOptions) -> Document:
    with failing_as("not a Word document, or damaged, or protected by a password"):
        check_expansion(ZipFile(BytesIO(data)))
        document = docx.Document(BytesIO(data))
        paragraphs = (
            "".join(run.text for run in paragraph.xpath(_RUNS)).strip()
            for paragraph in document.element.body.xpath(_PARAGRAPHS)
        )
        return Document("\n\n".join(filter(None, paragraphs)))
