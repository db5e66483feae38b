"""An auditor's sample: deals drawn by lot, and each traced from its wagers to the log."""
