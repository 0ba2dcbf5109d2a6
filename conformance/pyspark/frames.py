"""The small DataFrames that several suites use."""


def staff(spark):
    rows = [
        (1, "Mei", "ops", 34, 5200.5),
        (2, "Tomas", "ops", 41, 6100.0),
        (3, "Ines", "lab", None, 4800.25),
        (4, "Kofi", "lab", 29, None),
        (5, None, None, None, None),
        (6, "王芳", "ops", 34, 7000.0),
    ]
    return spark.createDataFrame(rows, "id int, name string, team string, age int, pay double")


def teams(spark):
    rows = [("ops", 1), ("lab", 2), ("art", 3), (None, 4)]
    return spark.createDataFrame(rows, "team string, floor int")


def bags(spark):
    left = [("a", 1), ("a", 1), ("a", 1), ("b", 2), (None, 3), (None, 3), ("c", 4)]
    right = [("a", 1), ("a", 1), (None, 3), ("d", 5)]
    return [spark.createDataFrame(rows, "k string, v int") for rows in (left, right)]


def games(spark):
    rows = [("勇士", "胜", 27, "主场加时赛险胜"), ("Kings", "负", 9, None), ("马刺", "胜", 31, "ａ，b")]
    return spark.createDataFrame(rows, ["对手", "胜负", "得分", "备注"]).orderBy("得分")


def rounded(rows):
    """Prints describe() or summary() rows, whose numbers are text with every last digit."""
    for label, *cells in rows:
        inexact = label in ("mean", "stddev")
        print(label, [round(float(c), 6) if inexact and c else c for c in cells])
