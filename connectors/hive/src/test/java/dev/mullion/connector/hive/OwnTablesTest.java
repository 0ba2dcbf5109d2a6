package dev.mullion.connector.hive;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What statements leave in the metastore and on the disk. */
class OwnTablesTest extends MetastoreTest {
    @Test
    void textTableIsRegisteredAsHiveWouldRegisterIt() throws Exception {
        run(
                "CREATE TABLE Visits (UserId INT COMMENT 'who', tags ARRAY<STRING>, code VARCHAR(3)) COMMENT 'all' PARTITIONED BY (day STRING)"
                        + " ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY '|' TBLPROPERTIES ('team' = 'web')",
                "INSERT INTO visits VALUES (1, array('a', 'b'), 'x', 'a/b'), (2, NULL, NULL, NULL)");

        Table table = hive.get_table(database, "visits");
        assertThat(table.getTableType()).isEqualTo("MANAGED_TABLE");
        assertThat(table.getSd().getLocation()).isEqualTo("file:" + managed("visits"));
        assertThat(table.getSd().getCols())
                .containsExactly(
                        new FieldSchema("userid", "int", "who"),
                        new FieldSchema("tags", "array<string>", null),
                        new FieldSchema("code", "varchar(3)", null));
        assertThat(table.getSd().getSerdeInfo().getParameters())
                .containsAllEntriesOf(Map.of("field.delim", ",", "colelction.delim", "|", "collection.delim", "|"));
        assertThat(table.getParameters()).containsAllEntriesOf(Map.of("comment", "all", "team", "web"));
        assertThat(partitionNames("visits")).containsExactlyInAnyOrder("day=a%2Fb", "day=__HIVE_DEFAULT_PARTITION__");
        assertThat(session.table("VISITS").columns()).containsExactly("UserId", "tags", "code", "day");
        assertThat(rows("SELECT * FROM visits ORDER BY 1")).containsExactly("1|[a, b]|x|a/b", "2|null|null|null");
        assertThat(rows("SHOW TBLPROPERTIES visits")).containsExactly("team|web");
    }

    @ParameterizedTest
    @ValueSource(strings = {"STORED AS TEXTFILE", "STORED AS PARQUET", "USING parquet", "USING csv", "USING json"})
    void partitionedTableIsFilledOverwrittenRenamedAndDropped(String format) throws Exception {
        run(
                "CREATE TABLE t " + format + " PARTITIONED BY (p) AS SELECT id, id % 2 AS p FROM range(4)",
                "INSERT INTO t VALUES (7, 2)",
                "INSERT OVERWRITE t PARTITION (p = 0) VALUES (8)",
                "ALTER TABLE t DROP PARTITION (p = 1)",
                "ALTER TABLE t RENAME TO u");

        assertThat(hive.get_all_tables(database)).containsExactly("u");
        assertThat(partitionNames("u")).containsExactly("p=0", "p=2");
        assertThat(managed("u/p=1")).doesNotExist();
        assertThat(hive.get_table(database, "u")
                        .getSd()
                        .getSerdeInfo()
                        .getParameters()
                        .get("path"))
                .isEqualTo(format.startsWith("USING") ? "file:" + managed("u") : null);
        assertThat(rows("SELECT * FROM u ORDER BY 1")).containsExactly("7|2", "8|0");
        run("TRUNCATE TABLE u");
        assertThat(rows("SELECT * FROM u")).isEmpty();
        run("DROP TABLE u");
        assertThat(managed("")).isEmptyDirectory();
    }

    @Test
    void externalFilesOutlastTheirTableAndTheirDatabase() throws Exception {
        Path file = write(managed("kept/p=1/rows"), "5\n");
        run(
                "CREATE EXTERNAL TABLE t (n INT) PARTITIONED BY (p INT) STORED AS TEXTFILE LOCATION '" + managed("kept")
                        + "'",
                "CREATE TABLE owned AS SELECT 1 AS n",
                "CREATE FUNCTION f AS 'a.B'",
                "MSCK REPAIR TABLE t");
        assertThat(rows("SELECT * FROM t")).containsExactly("5|1");

        run("ALTER TABLE t DROP PARTITION (p = 1)");
        refused("DROP DATABASE " + database, "SCHEMA_NOT_EMPTY");
        run("DROP DATABASE " + database + " CASCADE");

        assertThat(hive.get_all_databases()).doesNotContain(database);
        assertThat(file).hasContent("5");
        assertThat(managed("owned")).doesNotExist();
    }

    @Test
    void failedCreationLeavesNothingAndFailedReplacementLeavesTheOldTable() throws Exception {
        String failing = " AS SELECT 10 DIV (id - 5000) AS n FROM range(6000)";
        run("CREATE TABLE t AS SELECT 1 AS n");
        refused("CREATE TABLE u" + failing, "DIVIDE_BY_ZERO");
        refused("CREATE OR REPLACE TABLE t" + failing, "DIVIDE_BY_ZERO");
        refused(
                "CREATE OR REPLACE TABLE t USING parquet LOCATION '" + managed("t/in") + "' AS SELECT 2 AS n",
                "LOCATION_ALREADY_EXISTS");
        assertThat(rows("SELECT * FROM t")).containsExactly("1");

        run("CREATE OR REPLACE TABLE t PARTITIONED BY (p) AS SELECT n + 1 AS n, 'a' AS p FROM t");

        assertThat(rows("SELECT * FROM t")).containsExactly("2|a");
        assertThat(hive.get_all_tables(database)).containsExactly("t");
        assertThat(managed("").toFile().list()).containsExactly("t");
    }

    @Test
    void managedTableDoesNotTakeOverOtherFiles() throws Exception {
        Path file = write(managed("t/notes"), "mine");
        run("CREATE TABLE u (n INT)");
        refused("CREATE TABLE t (n INT)", "LOCATION_ALREADY_EXISTS");
        refused("ALTER TABLE u RENAME TO t", "LOCATION_ALREADY_EXISTS");
        assertThat(file).hasContent("mine");
    }

    @Test
    void loadsFilesIntoNewAndRelocatedPartitions() throws Exception {
        Path file = write(folder.resolve("in.txt"), "1\n");
        run(
                "CREATE TABLE t (n INT) PARTITIONED BY (p STRING) STORED AS TEXTFILE",
                "ALTER TABLE t ADD PARTITION (p = 'far') LOCATION '" + folder.resolve("far") + "'",
                "LOAD DATA LOCAL INPATH '" + file + "' INTO TABLE t PARTITION (p = 'near')",
                "LOAD DATA INPATH '" + file + "' INTO TABLE t PARTITION (p = 'far')");
        assertThat(partitionNames("t")).containsExactly("p=far", "p=near");
        assertThat(rows("SELECT * FROM t")).containsExactly("1|far", "1|near");
        assertThat(rows("SELECT * FROM text.`" + folder.resolve("far") + "`")).containsExactly("1");
    }

    @Test
    void alterationsKeepWhatOthersStored() throws Exception {
        run("CREATE TABLE t (A INT) STORED AS PARQUET TBLPROPERTIES ('old' = '1')", "INSERT INTO t VALUES (1)");
        Table table = hive.get_table(database, "t");
        table.setOwner("etl");
        table.putToParameters("spark.sql.create.version", "4.1.2");
        hive.alter_table(database, "t", table);

        run(
                "ALTER TABLE t ADD COLUMNS (B STRING)",
                "ALTER TABLE t SET TBLPROPERTIES ('new' = '2')",
                "ALTER TABLE t UNSET TBLPROPERTIES ('old')");

        table = hive.get_table(database, "t");
        assertThat(table.getOwner()).isEqualTo("etl");
        assertThat(table.getParameters())
                .containsKeys("new", "spark.sql.create.version")
                .doesNotContainKey("old");
        assertThat(table.getSd().getCols()).isEqualTo(fields("a int", "b string"));
        assertThat(rows("SELECT A, B FROM t")).containsExactly("1|null");
    }

    @Test
    void databasePropertiesAndLocationsChange() throws Exception {
        write(folder.resolve("new/rows.csv"), "2\n");
        run(
                "ALTER DATABASE " + database + " SET DBPROPERTIES (team = 'web')",
                "CREATE TABLE t USING csv LOCATION '" + folder.resolve("old") + "' AS SELECT 1 AS n",
                "ALTER TABLE t SET LOCATION '" + folder.resolve("new") + "'");
        assertThat(hive.get_database(database).getParameters()).containsEntry("team", "web");
        assertThat(rows("SELECT * FROM t")).containsExactly("2");
        refused("COMMENT ON DATABASE " + database + " IS 'new'", "cannot change the comment");
    }

    @Test
    void typesThatHiveLacksAreKeptForSparkAlone() throws Exception {
        String query = " AS SELECT TIMESTAMP_NTZ '2024-02-29 01:02:03' AS at, named_struct('a b', 1) AS s";
        run("CREATE TABLE t USING parquet" + query, "CREATE VIEW v" + query);
        assertThat(hive.get_table(database, "t").getSd().getCols())
                .extracting(FieldSchema::getName)
                .containsExactly("col");
        assertThat(rows("SELECT at, s.`a b` FROM t UNION ALL SELECT at, s.`a b` FROM v"))
                .containsExactly("2024-02-29T01:02:03|1", "2024-02-29T01:02:03|1");
        refused("CREATE TABLE u STORED AS PARQUET" + query, "Hive cannot have the column at timestamp_ntz");
    }

    @Test
    void wideTableKeepsItsColumns() {
        String columns = IntStream.range(0, 200)
                .mapToObj(index -> "`C😀" + index + "` INT")
                .collect(Collectors.joining(", "));
        run("CREATE TABLE t (" + columns + ") USING parquet");
        assertThat(session.table("t").columns()).hasSize(200).allMatch(name -> name.matches("C😀\\d+"));
    }

    @Test
    void viewsAndFunctionsServeOtherSessions() throws Exception {
        run(
                "CREATE TABLE t AS SELECT 'a' AS s",
                "CREATE VIEW v (Loud) AS SELECT s FROM t",
                "CREATE FUNCTION shout AS 'no.Such'",
                "CREATE OR REPLACE FUNCTION shout AS '" + Udfs.Shout.class.getName() + "'",
                "CREATE OR REPLACE VIEW v (Loud) AS SELECT shout(s) FROM t");
        assertThat(hive.get_table(database, "v").getViewExpandedText()).isEqualTo("SELECT shout(s) FROM t");
        run("USE default");
        assertThat(rows("SELECT Loud, " + database + ".SHOUT('b') FROM " + database + ".v"))
                .containsExactly("A!|B!");
        run("DROP FUNCTION " + database + ".shout", "DROP VIEW " + database + ".v");
        assertThat(hive.get_functions(database, "*")).isEmpty();
        refused("SELECT shout('a')", "UNRESOLVED_ROUTINE");
        refused("SELECT * FROM nowhere.t", "TABLE_OR_VIEW_NOT_FOUND");
    }

    @Test
    void refusesWhatTheMetastoreWouldMistake() throws Exception {
        run("CREATE TABLE t (n INT) PARTITIONED BY (p STRING)");
        refused("CREATE TABLE `a/b` (n INT)", "INVALID_SCHEMA_OR_RELATION_NAME");
        refused("ALTER TABLE t RENAME TO `../t`", "INVALID_SCHEMA_OR_RELATION_NAME");
        refused("DROP TABLE ` t`", "TABLE_OR_VIEW_NOT_FOUND");
        refused("INSERT INTO t VALUES (1, '__HIVE_DEFAULT_PARTITION__')", "takes it for NULL");
        refused("ALTER TABLE t SET TBLPROPERTIES ('spark.sql.sources.provider' = 'csv')", "reserved");
        refused("CREATE TABLE u (n INT) USING hive OPTIONS (password 'x')", "password", "secret");
        assertThat(hive.get_all_tables(database)).containsExactly("t");
        assertThat(managed("t")).isDirectoryNotContaining(Files::isDirectory);
    }

    @Test
    void anyTextCanBeAPartitionsValue() {
        String values = "VALUES ('a b'), ('%41'), ('é窗'), ('x=y/z'), ('\\'\"#?*'), ('A'), ('a')";
        run(
                "CREATE TABLE t (n INT) PARTITIONED BY (p STRING) STORED AS TEXTFILE",
                "INSERT INTO t SELECT 1, * FROM " + values);
        assertThat(rows("SELECT p FROM t")).containsExactlyInAnyOrderElementsOf(rows(values));

        run("INSERT INTO t VALUES (2, '')");
        assertThat(rows("SELECT * FROM t WHERE n = 2")).containsExactly("2|null");
    }

    @Test
    void partitionsGoInBatches() throws Exception {
        run(
                "CREATE TABLE t (n BIGINT) PARTITIONED BY (p BIGINT) STORED AS TEXTFILE",
                "INSERT INTO t SELECT id, id FROM range(301)");
        assertThat(partitionNames("t")).hasSize(301);
        assertThat(rows("SELECT count(DISTINCT p), sum(n) FROM t")).containsExactly("301|45150");
    }

    @Test
    void sessionOutlastsItsConnection() throws Exception {
        run("CREATE TABLE t AS SELECT 1 AS n");
        server.closeConnections();
        assertThat(rows("SELECT * FROM t")).containsExactly("1");
        server.closeConnections();
        run("DROP TABLE t");
        assertThat(hive.get_all_tables(database)).isEmpty();
    }

    @Test
    void laterAddressServesWhenTheFirstIsDown() throws Exception {
        session.conf().set("hive.metastore.uris", ConnectionTest.closedAddress() + ", " + server.uri());
        assertThat(rows("SHOW DATABASES")).contains(database);
    }
}
