"""What all routes share. Bodies and answers are msgspec records, as commands and events are."""
