"""SQL for where an account stood at a moment."""


def last_entry_before(moment: str, account: str = "a.id") -> str:
    """The end of a SELECT. It is one index lookup, since time never runs backwards in an account.

    Given `account_id = ...`, the planner may walk back through every account's entries instead.
    Given `number` in the same ORDER BY, it may sort all of this account's.
    """
    return f"""
        FROM (
            SELECT * FROM ledger_entry
            WHERE (account_id, at) < ({account}, {moment}) AND account_id >= {account}
            ORDER BY account_id DESC, at DESC FETCH FIRST ROW WITH TIES
        ) latest ORDER BY number DESC LIMIT 1
    """
