"""The datetime functions."""

import datetime as dt

from pyspark.sql import functions as F
from support import dump, fails


def moments(spark):
    """Each moment as text (s), as a date (d) and as a timestamp (t), with a small number (n)."""
    rows = [
        ("2024-01-31 23:59:59.999999", 1),
        ("2024-02-29 12:00:00", -12),
        ("2021-01-03 00:00:00", 0),
        ("1969-12-31 18:30:05", 14),
        ("2023-11-05 06:30:00", None),
        (None, 2),
    ]
    df = spark.createDataFrame(rows, "s string, n int")
    return df.selectExpr("s", "n", "CAST(s AS DATE) AS d", "CAST(s AS TIMESTAMP) AS t")


def over_moments(spark, *columns):
    dump(moments(spark).select("s", *columns))


def field_of_moments(spark, function):
    over_moments(spark, function("s"), function("d"), function("t"))


def case_fn_add_months(spark, env):
    over_moments(spark, F.add_months("d", 1), F.add_months("s", "n"), F.add_months("t", -1))


def case_fn_current_date(spark, env):
    df = spark.range(1).select(F.current_date(), F.current_date() == F.to_date(F.now()))
    print(df.dtypes[0], df.first()[1])


def case_fn_current_timestamp(spark, env):
    df = spark.range(50_000).select(F.current_timestamp()).distinct()
    print(df.dtypes, df.count(), abs(df.first()[0] - dt.datetime.now()) < dt.timedelta(minutes=5))


def case_fn_localtimestamp(spark, env):
    spark.conf.set("spark.sql.session.timeZone", "Asia/Shanghai")
    df = spark.range(1).select(F.localtimestamp())
    print(df.dtypes, round((df.first()[0] - dt.datetime.now()) / dt.timedelta(hours=1)))


def case_fn_date_format(spark, env):
    patterns = ["dd.MM.yyyy", "yyyy年M月d日 HH时", "EEE MMM d h:mm a", "D QQQ ss.SSS XXX"]
    over_moments(spark, *(F.date_format("t", p) for p in patterns))
    fails(lambda: moments(spark).select(F.date_format("t", "YYYY-ww")).collect())


def case_fn_date_add(spark, env):
    over_moments(spark, F.date_add("d", 30), F.date_add("s", "n"), F.date_add("t", -1))


def case_fn_date_sub(spark, env):
    over_moments(spark, F.date_sub("d", 366), F.date_sub("s", "n"), F.date_sub("t", -1))


def case_fn_datediff(spark, env):
    over_moments(spark, F.datediff(F.lit("2024-02-01 00:00:00"), "t"), F.datediff("d", "s"))


def case_fn_year(spark, env):
    field_of_moments(spark, F.year)


def case_fn_quarter(spark, env):
    field_of_moments(spark, F.quarter)


def case_fn_month(spark, env):
    field_of_moments(spark, F.month)


def case_fn_dayofweek(spark, env):
    field_of_moments(spark, F.dayofweek)


def case_fn_dayofmonth(spark, env):
    field_of_moments(spark, F.dayofmonth)


def case_fn_dayofyear(spark, env):
    field_of_moments(spark, F.dayofyear)


def case_fn_hour(spark, env):
    field_of_moments(spark, F.hour)


def case_fn_minute(spark, env):
    field_of_moments(spark, F.minute)


def case_fn_second(spark, env):
    field_of_moments(spark, F.second)


def case_fn_weekofyear(spark, env):
    field_of_moments(spark, F.weekofyear)


def case_fn_last_day(spark, env):
    field_of_moments(spark, F.last_day)


def case_fn_make_date(spark, env):
    over_moments(spark, F.make_date(F.year("d"), F.lit(2), F.abs("n") + 1))
    fails(lambda: spark.range(1).select(F.make_date(F.lit(2023), F.lit(2), F.lit(29))).collect())


def case_fn_months_between(spark, env):
    end = F.lit("2024-04-30")
    unrounded = F.round(F.months_between(end, "t", roundOff=False), 11)
    over_moments(spark, F.months_between(end, "t"), F.months_between("d", end), unrounded)


def case_fn_next_day(spark, env):
    over_moments(spark, F.next_day("d", "Sun"), F.next_day("s", "thursday"), F.next_day("t", "MO"))
    fails(lambda: moments(spark).select(F.next_day("d", "someday")).collect())


def case_fn_from_unixtime(spark, env):
    seconds = F.col("n") * 100_000
    over_moments(spark, F.from_unixtime(seconds), F.from_unixtime(seconds, "yy/MM/dd HH"))


def case_fn_unix_timestamp(spark, env):
    over_moments(spark, F.unix_timestamp("t"), F.unix_timestamp("d"))
    one = spark.range(1)
    dump(one.select(F.unix_timestamp(F.lit("29/02/2024 08"), "dd/MM/yyyy HH")))
    print(abs(one.select(F.unix_timestamp()).first()[0] - dt.datetime.now().timestamp()) < 300)
    fails(lambda: one.select(F.unix_timestamp(F.lit("2024-02-29"))).collect())


def case_fn_to_timestamp(spark, env):
    text = F.lit("03/10/24 7:05 PM +08")
    over_moments(spark, F.to_timestamp("s"), F.to_timestamp(text, "MM/dd/yy h:mm a X"))
    fails(lambda: spark.range(1).select(F.to_timestamp(F.lit("noon"))).collect())


def case_fn_to_date(spark, env):
    over_moments(spark, F.to_date("s"), F.to_date("t"), F.to_date(F.lit("20240229"), "yyyyMMdd"))
    fails(lambda: spark.range(1).select(F.to_date(F.lit("2023-02-29"))).collect())


def case_fn_bad_text_is_null_without_ansi(spark, env):
    spark.conf.set("spark.sql.ansi.enabled", "false")
    df = spark.createDataFrame([("2023-02-29",), ("soon",), ("2023-2-3",)], "s string")
    dump(df.select("s", F.to_date("s"), F.year("s"), F.add_months("s", 1), F.next_day("s", "x")))


def case_fn_trunc(spark, env):
    over_moments(spark, *(F.trunc("d", u) for u in ["year", "mm", "week", "quarter", "day"]))


def case_fn_date_trunc(spark, env):
    units = ["yy", "quarter", "mon", "week", "dd", "hour", "minute", "second", "millisecond", "x"]
    over_moments(spark, *(F.date_trunc(u, "t") for u in units))


def case_fn_from_utc_timestamp(spark, env):
    zone = F.when(F.col("n") > 0, "Asia/Kolkata").otherwise("-08:00").alias("zone")
    over_moments(spark, F.from_utc_timestamp("t", "America/New_York"))
    dump(moments(spark).select("s", zone).select("*", F.from_utc_timestamp("s", F.col("zone"))))


def case_fn_to_utc_timestamp(spark, env):
    over_moments(spark, F.to_utc_timestamp("t", "GMT+1"), F.to_utc_timestamp("s", F.lit("Z")))
    gap_and_overlap = spark.createDataFrame([("2023-03-12 02:30",), ("2023-11-05 01:30",)], ["s"])
    dump(gap_and_overlap.select("s", F.to_utc_timestamp("s", "America/New_York")))


def case_fn_timestamp_seconds(spark, env):
    over_moments(spark, F.timestamp_seconds("n"), F.timestamp_seconds(F.col("n") / 8))


def ticks(spark):
    rows = [("a", 0, 4.0), ("a", 25, 6.0), ("a", 60, 1.0), ("b", 59, 2.0), ("a", 200, 8.0)]
    df = spark.createDataFrame(rows + [("b", None, 3.0)], "stock string, second int, price double")
    return df.withColumn("at", F.timestamp_seconds(F.col("second") + 1_700_000_040))


def case_fn_window(spark, env):
    for spec in [
        ("1 minute",),
        ("1 minute", "30 seconds"),
        ("1 minute", "20 seconds", "5 seconds"),
    ]:
        df = ticks(spark).groupBy(F.window("at", *spec), "stock").agg(F.mean("price"))
        df.orderBy("window", "stock").show(truncate=False)
    fails(lambda: ticks(spark).groupBy(F.window("at", "1 month")).count().collect())


def case_fn_session_window(spark, env):
    by_row = F.when(F.col("price") > 5, "3 minutes").when(F.col("stock") == "a", "10 seconds")
    for gap in ["35 seconds", by_row.otherwise("0 seconds")]:
        df = ticks(spark).groupBy("stock", F.session_window("at", gap)).count()
        df.orderBy("stock", "session_window").show(truncate=False)
