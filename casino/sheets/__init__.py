"""Tables as people save them: one reader for CSV, XLSX and XLS, which guesses no value."""
