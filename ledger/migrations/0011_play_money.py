from django.db import migrations

APART = """
CREATE FUNCTION ledger_refuse_mixing() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE check_violation USING MESSAGE = NEW.code || ' is refused: play money is only played with';
END $$;

CREATE TRIGGER keeps_play_money_apart BEFORE INSERT ON ledger_account FOR EACH ROW
    WHEN (CASE WHEN NEW.currency = 'FUN' THEN NEW.kind NOT IN (
        'play_money', 'wallet', 'receivable', 'tickets', 'stakes', 'house', 'commission', 'rake'
    ) ELSE NEW.kind = 'play_money' END)
    EXECUTE FUNCTION ledger_refuse_mixing();
"""


class Migration(migrations.Migration):
    dependencies = [("ledger", "0010_report_indexes")]

    operations = [migrations.RunSQL(APART, "DROP FUNCTION ledger_refuse_mixing CASCADE")]
