"""Word processors' documents, books and workbooks."""
