"""The sizes that reading works to, and those past which it refuses."""

MB = 1 << 20

PART_BYTES = 8 * MB
"""The text that one part covers, roughly."""

ARTICLE_BYTES = 64 * MB
"""One article: a text file, a row, a line or a message."""

WHOLE_FILE_BYTES = 512 * MB
"""A file that cannot be read in pieces, such as a PDF or a workbook."""

EXPANSION = 200
"""How many times its own size a file may unpack to, once past `ARTICLE_BYTES`."""

ARCHIVE_DEPTH = 4
"""Archives and compressed files inside one another."""

JSON_DEPTH = 64
"""Objects and lists inside one another."""

FIELDS = 1000
"""The fields of one part."""

PATTERN_SECONDS = 2.0
"""What a user's regular expression may take on one text, and again for each MB of it."""

METADATA_BYTES = 32 * MB
"""A table that is looked at, unasked, to see whether it describes the files beside it."""
