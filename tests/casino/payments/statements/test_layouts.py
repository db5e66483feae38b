"""Files as providers write them, read into lines."""

from datetime import date

import pytest

from casino.jobs.kinds import Progress
from casino.jobs.sheets.commands import FileCommand
from casino.payments.statements.files.layouts import Layout
from casino.payments.statements.files.reading import read
from tests.support.files import workbook

STRIPE = """\
balance_transaction_id,created_utc,currency,gross,fee,net,reporting_category,source_id,charge_id
txn_1,2026-03-17 09:00:00,eur,80.00,1.45,78.55,charge,ch_1,ch_1
txn_2,2026-03-17 09:01:00,eur,-80.00,15.00,-95.00,dispute,du_1,ch_1
txn_3,2026-03-17 09:02:00,eur,80.00,-15.00,95.00,dispute_reversal,du_1,ch_1
txn_4,2026-03-17 09:03:00,eur,-10.00,0.00,-10.00,refund,re_1,ch_1
txn_5,2026-03-17 09:04:00,eur,-2.00,0.46,-2.46,fee,,
txn_6,2026-03-17 09:05:00,eur,-40.00,0.50,-40.50,payout,po_1,
txn_7,2026-03-17 09:06:00,eur,25.00,0.00,25.00,topup,tu_1,
txn_8,2026-03-17 09:07:00,eur,-5.00,0.00,-5.00,risk_reserved_funds,,
"""
PAYPAL = """\
Date,Time,TimeZone,Name,Type,Status,Currency,Gross,Fee,Net,Transaction ID,Reference Txn ID,\
Balance,Balance Impact
17/03/2026,09:00:00,CET,Mia,Website Payment,Reversed,EUR,"1,500.00",-43.85,"1,456.15",A1,,\
"1,456.15",Credit
17/03/2026,09:00:00,CET,Mia,Shopping Cart Item,Completed,EUR,"1,500.00",,,A1,,...,Memo
17/03/2026,09:10:00,CET,Mia,Mass Pay Payment,Completed,EUR,-25.00,-0.50,-25.50,B1,,"1,430.65",Debit
17/03/2026,09:20:00,CET,Mia,Chargeback,Completed,EUR,-60.00,0.00,-60.00,C1,A1,"1,370.65",Debit
17/03/2026,09:20:00,CET,,Chargeback Fee,Completed,EUR,-16.00,0.00,-16.00,F1,A1,"1,354.65",Debit
17/03/2026,09:30:00,CET,Mia,Chargeback Reversal,Completed,EUR,60.00,0.00,60.00,R1,C1,\
"1,414.65",Credit
17/03/2026,09:40:00,CET,,General Withdrawal,Completed,EUR,-900.00,0.00,-900.00,S1,,514.65,Debit
17/03/2026,09:40:00,CET,,Payment Hold,Pending,EUR,-14.00,0.00,-14.00,H1,A1,500.65,Debit
"""
PAYPAL_SETTLEMENT = """\
"RH",2026/03/18 03:00:00 -0700,"A","ACCOUNT1",009,
"FH",01
"SH",2026/03/17 00:00:00 -0700,2026/03/17 23:59:59 -0700,"ACCOUNT1",""
"CH","Transaction ID","PayPal Reference ID","Transaction Event Code",\
"Transaction Initiation Date","Transaction Debit or Credit","Gross Transaction Amount",\
"Gross Transaction Currency","Fee Debit or Credit","Fee Amount","Fee Currency"
"SB","A1","","T0006",2026/03/17 01:00:00 -0700,"CR",150000,"EUR","DR",4385,"EUR"
"SB","A2","","T0007",2026/03/17 01:05:00 -0700,"CR",500000,"JPY","DR",22000,"JPY"
"SB","B1","","T0001",2026/03/17 01:10:00 -0700,"DR",2500,"EUR","DR",50,"EUR"
"SB","C1","A1","T1201",2026/03/17 01:20:00 -0700,"DR",6000,"EUR","CR",174,"EUR"
"SB","S1","","T0400",2026/03/17 01:40:00 -0700,"DR",90000,"EUR","",,""
"SF","EUR",150000,98500,174,4435,"CR",0,"CR",40000,"CR",0,"CR",47239,"CR",0,"CR",0,4
"SF","JPY",500000,0,0,22000,"CR",0,"CR",478000,"CR",0,"CR",478000,"CR",0,"CR",0,1
"SC",5
"RC",5
"FF",5
"""
ADYEN = """\
Merchant Account,Psp Reference,Merchant Reference,Creation Date,TimeZone,Type,\
Modification Reference,Gross Currency,Gross Debit (GC),Gross Credit (GC),Net Currency,\
Net Debit (NC),Net Credit (NC),Commission (NC),Markup (NC),Scheme Fees (NC),Interchange (NC)
Shop,P1,ours-1,2026-03-17 09:00:00,CET,Settled,M1,EUR,,90.00,EUR,,89.05,,0.54,0.14,0.27
Shop,P2,ours-2,2026-03-17 09:01:00,CET,Settled,M2,USD,,40.00,EUR,,35.80,0.60,,,
Shop,P1,ours-1,2026-03-17 09:02:00,CET,Refunded,M3,EUR,10.00,,EUR,10.00,,,,,
Shop,P1,ours-1,2026-03-17 09:03:00,CET,Chargeback,M4,EUR,20.00,,EUR,27.50,,7.50,,,
Shop,,,2026-03-17 09:04:00,CET,Fee,Transaction Fees,USD,,,EUR,1.10,,,,,
Shop,,,2026-03-17 09:05:00,CET,MerchantPayout,TX1 batch 3,USD,,,EUR,86.25,,,,,
"""
RAZORPAY = """\
entity_id,type,debit,credit,amount,currency,fee,tax,created_at,settled_at,payment_id
pay_1,payment,0,1952.80,2000,INR,47.2,7.2,17/03/2026 15:00:00,19/03/2026 09:00:00,
pay_2,payment,0,292.92,300,INR,6.00,1.08,17/03/2026 15:01:00,19/03/2026 09:00:00,
adj_1,adjustment,300,0,300,INR,0,0,17/03/2026 15:02:00,19/03/2026 09:00:00,pay_2
adj_2,adjustment,0,12,12,INR,0,0,17/03/2026 15:03:00,19/03/2026 09:00:00,
"""
RAZORPAY_API = """\
entity_id,type,debit,credit,amount,currency,fee,tax,created_at
pay_1,payment,0,195280,200000,INR,4720,720,1773739800
"""
SKRILL = """\
ID,Time (CET),Type,Transaction Details,[-] EUR,[+] EUR,Status,balance,Reference,Currency sent,\
ID of the corresponding Skrill transaction
71,17 Mar 26 09:00,Receive Money,from mia@example.org,,12.4,processed,12.4,ours-1,EUR,70
72,17 Mar 26 09:00,Receive Money,Fee,.434,,processed,11.966,,,70
73,17 Mar 26 09:00,Receive Money,Per Transaction Fee,.292149,,processed,11.673851,,,70
81,17 Mar 26 09:05,Send Money,to mia@example.org,5,,processed,6.673851,ours-2,EUR,80
"""
EXPECTED = {
    STRIPE: [
        ("ch_1", "deposit", 8000, 145),
        ("ch_1", "chargeback", 8000, 1500),
        ("ch_1", "reversal", 8000, 0),
        ("re_1", "withdrawal", 1000, 0),
        ("fee 2026-03-17 -15.00 EUR", "fee", -1500, None),
        ("txn_5 2026-03-17", "fee", 246, None),
        ("po_1", "settlement", 4000, 50),
        ("tu_1", "settlement", -2500, 0),
    ],
    PAYPAL: [
        ("A1", "deposit", 150_000, 4385),
        ("B1", "withdrawal", 2500, 50),
        ("A1", "chargeback", 6000, 1600),
        ("A1", "reversal", 6000, 0),
        ("S1", "settlement", 90_000, 0),
    ],
    PAYPAL_SETTLEMENT: [
        ("A1", "deposit", 150_000, 4385),
        ("A2", "deposit", 5000, 220),
        ("B1", "withdrawal", 2500, 50),
        ("A1", "chargeback", 6000, 0),
        ("fee 2026-03-17 -1.74 EUR", "fee", -174, None),
        ("S1", "settlement", 90_000, None),
    ],
    ADYEN: [
        ("P1", "deposit", 9000, 95),
        ("P2", "deposit", 4000, None),
        ("M3", "withdrawal", 1000, None),
        ("P1", "chargeback", 2000, 750),
        ("Transaction Fees 2026-03-17", "fee", 110, None),
        ("TX1 batch 3", "settlement", 8625, None),
    ],
    RAZORPAY: [
        ("pay_1", "deposit", 200_000, 4720),
        ("pay_2", "deposit", 30_000, 708),
        ("pay_2", "chargeback", 30_000, 0),
        ("adj_2", "other", 1200, 0),
    ],
    RAZORPAY_API: [("pay_1", "deposit", 200_000, 4720)],
    SKRILL: [("70", "deposit", 1240, 73), ("80", "withdrawal", 500, None)],
}
BALANCES = {
    PAYPAL: {"EUR": 50_065},
    PAYPAL_SETTLEMENT: {"EUR": 47_239, "JPY": 4780},
    SKRILL: {"EUR": 667},
}
NAMES = ["stripe", "paypal", "paypal_settlement", "adyen", "razorpay", "razorpay_api", "skrill"]


def reading_of(content, **layout):
    content = content if isinstance(content, bytes) else content.encode()
    return read(content, Layout(**layout), Progress())


def lines(content, **layout):
    reading = reading_of(content, **layout)
    assert reading.sheet.problems == []
    return [(one.reference, one.kind, one.amount, one.fee) for one in reading.lines]


def problem(content, **layout):
    [only] = FileCommand().errors(reading_of(content, **layout).sheet)
    return str(only)


def day_of(when, heading="date", **layout):
    text = f"reference,type,amount,currency,{heading}\nd,deposit,1,INR,{when}"
    reading = reading_of(text, columns={heading: "date"}, **layout)
    return reading.lines[0].day.day if reading.lines else reading.sheet.problems[0].detail


@pytest.mark.parametrize("text", EXPECTED, ids=NAMES)
def test_a_providers_own_report_is_known_by_its_headings(text):
    reading = reading_of(text)
    assert lines(text) == EXPECTED[text]
    assert {one.day for one in reading.lines} == {date(2026, 3, 17)}
    assert reading.closing_balances == BALANCES.get(text, {})
    assert reading.sheet.notes[0].startswith("Read as ")


@pytest.mark.parametrize("text", [STRIPE, PAYPAL, SKRILL], ids=["stripe", "paypal", "skrill"])
def test_a_report_with_its_newest_row_first_reads_the_same(text):
    header, *rows = text.splitlines()
    upended = "\n".join([header, *reversed(rows)])
    assert sorted(lines(upended), key=str) == sorted(EXPECTED[text], key=str)
    assert reading_of(upended).closing_balances == BALANCES.get(text, {})


def test_a_workbook_holds_unix_times_and_minor_units_as_numbers():
    header, row = (line.split(",") for line in RAZORPAY_API.splitlines())
    numbers = [int(cell) if cell.isdigit() else cell for cell in row]
    assert lines(workbook(Recon=[header, numbers])) == EXPECTED[RAZORPAY_API]


def test_a_spreadsheets_punctuation_is_no_part_of_a_providers_reference():
    for written in ('"5,100,070"', "5.100.070", "5100070.0"):
        assert lines(SKRILL.replace(",70\n", f",{written}\n"))[0] == (
            "5100070",
            "deposit",
            1240,
            73,
        )


def test_a_payments_net_is_never_taken_for_its_amount():
    assert problem(ADYEN.replace("90.00", "")).startswith("Row 2, amount: This cannot be empty")


def test_what_a_person_says_comes_before_a_built_in_layout():
    ours = lines(ADYEN, columns={"merchant reference": "reference"}, types={"Fee": "ignore"})
    assert [one[0] for one in ours] == ["ours-1", "ours-2", "M3", "ours-1", "TX1 batch 3"]
    assert "'Novelty' is not known" in problem(ADYEN.replace("Refunded", "Novelty"))


def test_a_report_whose_chargebacks_name_no_deposit_says_which_column_it_lacks():
    shorter = "\n".join(line.rpartition(",")[0] for line in STRIPE.splitlines()[:3])
    assert problem(shorter).endswith("Download the report again, with the column charge_id.")


def test_another_layout_can_be_described():
    text = """Nr,Bezug,Text,Soll,Haben,Provision,Porto,Tag,Stand
1,,Zahlung,,5000,100,20,2026-03-17,4880
2,,Zahlung,700,,,,2026-03-17,4180
2,,Entgelt,15,,,,2026-03-17,4165
3,,Zahlung,,900,,,2026-03-17,5065
"""
    names = [
        "reference",
        "original_reference",
        "description",
        "debit",
        "credit",
        "fee",
        "fee",
        "date",
        "balance",
    ]
    columns = dict(zip(text.split("\n")[0].split(","), names, strict=True))
    said = {"units": "minor", "only_type": "payment", "currency": "eur", "fee_words": "Entgelt"}
    assert lines(text, columns=columns, **said) == [
        ("1", "deposit", 5000, 120),
        ("2", "withdrawal", 700, 15),
        ("3", "deposit", 900, None),
    ]
    assert reading_of(text, columns=columns, **said).closing_balances == {"EUR": 5065}
    mangled = text.replace("5000", "50.25")
    assert "no whole number of EUR's minor units" in problem(mangled, columns=columns, **said)


def test_a_currency_may_be_in_a_heading_but_not_two():
    text = "reference,type,Amount (INR),Fee (INR),date\nd,payment,-10.00,1,2026-03-17"
    assert lines(text) == [("d", "withdrawal", 1000, 100)]
    assert "The headings name INR and USD" in problem(text.replace("Fee (INR)", "Fee USD"))
    named = text.replace("date", "date,currency") + ",EUR"
    assert "The headings say that amounts are in INR" in problem(named)


def test_a_fee_is_what_the_net_lacks_where_no_column_states_it():
    text = "reference,type,amount,net amount,currency,date\n"
    text += "d,deposit,50.00,48.50,EUR,2026-03-17\nw,withdrawal,20.00,20.40,EUR,2026-03-17"
    assert lines(text) == [("d", "deposit", 5000, 150), ("w", "withdrawal", 2000, 40)]


def test_which_way_a_settlement_went_is_never_guessed():
    text = "reference,type,amount,currency,date\ns,settlement,5,INR,2026-03-17\n"
    assert lines(text) == lines(text.replace(",5,", ",-5,")) == [("s", "settlement", 500, None)]
    text += "w,withdrawal,-1,INR,2026-03-17"
    assert problem(text).endswith("Use --signs signed or unsigned.")
    assert lines(text, signs="signed")[1] == ("s", "settlement", -500, None)
    assert lines(text, signs="unsigned")[1] == ("s", "settlement", 500, None)


def test_equal_fees_with_no_reference_get_one_each():
    text = "reference,type,amount,currency,date\n" + ",fee,2,INR,2026-03-17\n" * 2
    name = "fee 2026-03-17 2.00 INR"
    assert [one[0] for one in lines(text)] == [name, f"{name} (2)"]


def test_a_time_counts_for_its_gaming_day_however_its_zone_is_named(settings):
    settings.CASINO_DAY_TIME_ZONE, settings.CASINO_DAY_START_HOUR = "UTC", 0
    assert day_of("2026-03-17 23:30:00") == day_of("1773790200") == day_of("1773790200000") == 17
    assert day_of("2026-03-17 11:30 PM PDT") == day_of("2026-03-17 23:30 America/Lima") == 18
    assert day_of("2026-03-17 00:30", "Time (CET)") == day_of("2026-07-17 01:30 CET") == 16
    assert day_of("2026-03-17 03:00", zone="Asia/Kolkata") == 16
    assert day_of("2026-03-17 15:00 IST") == 17
    assert "is the name of several time zones" in day_of("2026-03-17 03:00 IST")
    assert day_of("2026-03-17 03:00 IST", zone="Asia/Kolkata") == 16
    assert "'XYZT' is no known time zone" in day_of("2026-03-17 03:00 XYZT")
    assert "is not one time zone" in day_of("2026-03-17", zone="../../etc/passwd")
