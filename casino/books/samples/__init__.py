"""An auditor's sample as a page, a route and a workbook."""
