"""Sessions, the catalog, views and kept rows."""

from frames import staff, teams
from pyspark import StorageLevel
from pyspark.sql import SparkSession
from pyspark.sql import functions as F
from support import dump, fails, unique


def case_session_builder(spark, env):
    builder = SparkSession.builder.remote(env.remote).appName("payroll")
    other = builder.config("shop.region", "north").create()
    print(other.conf.get("shop.region"), spark.conf.get("shop.region", "unset"))
    other.range(2).createTempView("mine")
    print(other.catalog.tableExists("mine"), spark.catalog.tableExists("mine"))
    other.stop()
    print(spark.range(3).count())


def case_session_get_or_create(spark, env):
    again = SparkSession.builder.remote(env.remote).config("shop.region", "south").getOrCreate()
    print(again is spark, spark.conf.get("shop.region"), spark.version.split(".")[0])


def case_session_conf(spark, env):
    for key, value in [
        ("spark.sql.shuffle.partitions", "3"),
        ("spark.sql.adaptive.enabled", "false"),
        ("spark.sql.autoBroadcastJoinThreshold", "-1"),
        ("spark.sql.execution.arrow.pyspark.enabled", "true"),
    ]:
        spark.conf.set(key, value)
        print(key, spark.conf.get(key))
    print(spark.conf.get("spark.sql.ansi.enabled"), spark.conf.get("no.such.key", None))
    fails(lambda: spark.conf.get("no.such.key"))
    spark.conf.set("my.key", "1")
    spark.conf.unset("my.key")
    print(spark.conf.get("my.key", "gone"), staff(spark).groupBy("team").count().count())


def case_session_sql(spark, env):
    staff(spark).createOrReplaceTempView("staff")
    dump(spark.sql("SELECT count(1), max(pay) AS top FROM staff WHERE team = 'ops'"))
    dump(spark.sql("SELECT id FROM staff WHERE age > :age", args={"age": 30}))
    dump(spark.sql("SELECT id FROM staff WHERE name = ?", args=["Kofi"]))
    dump(spark.sql("SELECT max(floor) FROM {t}", t=teams(spark)))
    fails(lambda: spark.sql("SELECT FROM WHERE ("))


def case_session_table(spark, env):
    staff(spark).createOrReplaceTempView("staff")
    dump(spark.table("staff"))
    fails(lambda: spark.table("no_such_table").collect())


def case_catalog_tables(spark, env):
    staff(spark).createOrReplaceTempView("staff")
    print([(t.name, t.tableType) for t in spark.catalog.listTables() if t.isTemporary])
    print([(c.name, c.dataType, c.nullable) for c in spark.catalog.listColumns("staff")])
    print(spark.catalog.tableExists("STAFF"), spark.catalog.getTable("staff").isTemporary)
    print(spark.catalog.dropTempView("staff"), spark.catalog.dropTempView("staff"))
    print(spark.catalog.functionExists("add_months"), spark.catalog.functionExists("nope"))


def case_catalog_databases(spark, env):
    db = unique("db")
    print(spark.catalog.currentDatabase(), spark.catalog.databaseExists(db))
    spark.sql(f"CREATE DATABASE {db}")
    try:
        spark.catalog.setCurrentDatabase(db)
        spark.sql("CREATE TABLE stock (sku STRING, n INT) USING parquet")
        spark.sql("INSERT INTO stock VALUES ('bolt', 4), ('nut', 9)")
        spark.sql("ALTER TABLE stock ADD COLUMNS (shelf STRING)")
        spark.sql("ALTER TABLE stock RENAME TO parts")
        print([(t.name, t.tableType) for t in spark.catalog.listTables()])
        print(db in [d.name for d in spark.catalog.listDatabases()])
        dump(spark.table(f"{db}.parts"))
    finally:
        spark.catalog.setCurrentDatabase("default")
        spark.sql(f"DROP DATABASE {db} CASCADE")
    print(spark.catalog.databaseExists(db))


def case_cache(spark, env):
    df = staff(spark).where("id < 4").cache()
    print(df.is_cached, df.count(), df.storageLevel)
    dump(df)


def case_checkpoint(spark, env):
    df = spark.range(4)
    for _ in range(3):
        df = df.withColumn("id", F.col("id") * 2 + 1).checkpoint()
    dump(df)
    dump(df.checkpoint(eager=False))


def case_createGlobalTempView(spark, env):
    name = unique("g")
    teams(spark).createGlobalTempView(name)
    dump(spark.table(f"global_temp.{name}"))
    fails(lambda: staff(spark).createGlobalTempView(name))
    fails(lambda: spark.table(name).collect())
    print(spark.catalog.dropGlobalTempView(name))


def case_createOrReplaceGlobalTempView(spark, env):
    name = unique("g")
    staff(spark).createOrReplaceGlobalTempView(name)
    teams(spark).createOrReplaceGlobalTempView(name)
    other = SparkSession.builder.remote(env.remote).create()
    dump(other.sql(f"SELECT * FROM global_temp.{name}"))
    other.stop()
    print(spark.catalog.dropGlobalTempView(name))


def case_createOrReplaceTempView(spark, env):
    staff(spark).createOrReplaceTempView("v")
    teams(spark).createOrReplaceTempView("v")
    dump(spark.sql("SELECT * FROM v"))


def case_createTempView(spark, env):
    teams(spark).createTempView("v")
    fails(lambda: staff(spark).createTempView("V"))
    dump(spark.table("v"))


def case_localCheckpoint(spark, env):
    df = spark.range(50).withColumn("token", F.expr("uuid()")).localCheckpoint()
    print(df.count(), sorted(df.collect()) == sorted(df.collect()))


def case_persist(spark, env):
    df = staff(spark).persist(StorageLevel.DISK_ONLY)
    print(df.count(), df.storageLevel)


def case_registerTempTable(spark, env):
    teams(spark).registerTempTable("old_style")
    dump(spark.sql("SELECT * FROM old_style"))


def case_unpersist(spark, env):
    df = staff(spark).where("id > 1").persist()
    print(df.count(), df.is_cached, df.unpersist(blocking=True).is_cached, df.count())
