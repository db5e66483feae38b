"""Who was allowed to play, and to act, as the sealed staff log has it."""
