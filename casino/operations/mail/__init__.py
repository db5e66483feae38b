"""Mail to staff: the alerts and reports that each has asked for."""
