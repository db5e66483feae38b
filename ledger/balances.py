"""SQL for where an account stood at a moment."""


def last_entry_before(moment: str, account: str = "a.id") -> str:
    """The end of a SELECT. It is one index lookup, since time never runs backwards in an account.

    Given `account_id = ...`, the planner may walk back through every account's entries instead.
    """
    return f"""
        FROM ledger_entry WHERE (account_id, at) < ({account}, {moment}) AND account_id >= {account}
        ORDER BY account_id DESC, at DESC, number DESC LIMIT 1
    """
