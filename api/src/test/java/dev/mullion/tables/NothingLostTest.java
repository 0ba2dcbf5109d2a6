package dev.mullion.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Session;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.udf.UDF1;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NothingLostTest extends InWarehouse {
    @Test
    void aPartitionIsFoundHoweverItsFolderSpellsTheNumber(@TempDir Path folder) throws IOException {
        Files.writeString(Files.createDirectory(folder.resolve("month=01")).resolve("old.csv"), "1\n");
        Files.writeString(Files.createDirectory(folder.resolve("month=02")).resolve("old.csv"), "2\n");
        run(
                "CREATE TABLE t (n INT, month INT) USING csv PARTITIONED BY (month) LOCATION '" + folder + "'",
                "MSCK REPAIR TABLE t",
                "INSERT OVERWRITE t PARTITION (month = 1) VALUES (9)",
                "MSCK REPAIR TABLE t");
        assertThat(rows("TABLE t")).isEqualTo("[2,2] [9,1]");

        run("ALTER TABLE t DROP PARTITION (month = 2)");
        assertThat(rows("TABLE t")).isEqualTo("[9,1]");
    }

    private static final String FAILING = " SELECT id, CAST(10 / (id - 20000) AS INT) % 2 AS p FROM range(20001)";

    @ParameterizedTest
    @ValueSource(
            strings = {"INSERT INTO t", "INSERT OVERWRITE t", "CREATE OR REPLACE TABLE t AS", "CREATE TABLE other AS"})
    void aWriteThatFailsChangesNothing(String start) throws IOException {
        run("CREATE TABLE t PARTITIONED BY (p) AS SELECT 1L AS id, 7 AS p");
        List<String> before = namesIn(warehouse.resolve("t"));
        assertThat(condition(start + FAILING)).isEqualTo("DIVIDE_BY_ZERO");
        assertThat(rows("TABLE t")).isEqualTo("[1,7]");
        assertThat(rows("SHOW TABLES")).isEqualTo("[default,t,false]");
        assertThat(namesIn(warehouse.resolve("t"))).isEqualTo(before);
        assertThat(namesIn(warehouse)).containsExactly(".mullion", ".mullion.lock", "t");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "USING parquet",
                "USING hive",
                "USING csv",
                "USING parquet PARTITIONED BY (p)",
                "USING json PARTITIONED BY (p) LOCATION '$dir/t'"
            })
    void aQueryMayOverwriteTheTableThatItReads(String clauses) {
        run(
                "CREATE TABLE t " + clauses + " AS SELECT id, id % 3 AS p FROM range(30000)",
                "CREATE VIEW v AS TABLE t",
                "INSERT OVERWRITE t SELECT id + 1, p FROM v WHERE id < (SELECT count(*) / 3 FROM t)",
                "CREATE OR REPLACE TABLE t " + clauses + " AS SELECT id * 2 AS id, p FROM t");
        assertThat(rows("SELECT count(*), sum(id), count(DISTINCT p) FROM t")).isEqualTo("[10000,100010000,3]");
    }

    @Test
    void aWriteToATableThatIsReplacedMeanwhileFails() {
        run("CREATE TABLE t AS SELECT 1L AS id");
        UDF1<Long, Long> replacing = id -> {
            try (Session other = newProgram()) {
                other.execute("CREATE OR REPLACE TABLE t AS SELECT 'new' AS word");
            }
            return id;
        };
        session.udf().register("replacing", replacing, ScalarType.BIGINT);
        assertThat(condition("INSERT OVERWRITE t SELECT replacing(id) FROM range(1)"))
                .isEqualTo("CONCURRENT_TABLE_CHANGE");
        assertThat(rows("TABLE t")).isEqualTo("[new]");
    }

    @Test
    void oneInsertOfSeveralMayNotOverwriteWhatAnotherReads() {
        run("CREATE TABLE t AS SELECT 1 AS id", "CREATE TABLE u LIKE t");
        assertThat(condition("FROM t INSERT OVERWRITE t SELECT id + 1 INSERT INTO u SELECT id"))
                .isEqualTo("UNSUPPORTED_OVERWRITE.PATH");
        assertThat(condition("FROM range(1) INSERT OVERWRITE t SELECT 2 INSERT INTO u SELECT (SELECT max(id) FROM t)"))
                .isEqualTo("UNSUPPORTED_OVERWRITE.PATH");
        assertThat(rows("TABLE t UNION ALL TABLE u")).isEqualTo("[1]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"..", ".", "../escape", "a/b", "/root", "a\\b", "x.db", ".mullion", "%2e%2e", "*", "_hidden"})
    void aNameStaysAName(String name) throws IOException {
        String table = "`%s`.`%1$s`".formatted(name);
        run(
                "CREATE TABLE plain AS SELECT 0 AS id",
                "CREATE TABLE `%s` AS SELECT 1 AS id".formatted(name),
                "CREATE DATABASE `%s`".formatted(name),
                "CREATE TABLE %s (id INT, p STRING) PARTITIONED BY (p)".formatted(table));
        session.sql("SELECT 2, ?", name).write().insertInto(table);
        restart();
        assertThat(rows("TABLE `%s`".formatted(name))).isEqualTo("[1]");
        assertThat(rows("TABLE " + table)).isEqualTo("[2," + name + "]");
        assertThat(rows("SHOW TABLES IN `%s`".formatted(name))).isEqualTo("[%s,%1$s,false]".formatted(name));
        assertThat(namesIn(folder)).containsExactly("warehouse");
        run("DROP TABLE `%s`".formatted(name), "DROP DATABASE `%s` CASCADE".formatted(name));
        assertThat(rows("TABLE plain")).isEqualTo("[0]");
        assertThat(namesIn(warehouse)).containsExactly(".mullion", ".mullion.lock", "plain");
    }

    @Test
    void aNameBeyondAsciiHasTheSameFolderInEveryLocale() {
        run("CREATE TABLE `订` AS SELECT 1 AS id");
        assertThat(rows("TABLE `订`")).isEqualTo("[1]");
        assertThat(warehouse.resolve("%E8%AE%A2")).isDirectory();
    }

    @Test
    void filesThatAreNotATablesOwnAreNeverRemoved() throws IOException {
        Path theirs = Files.writeString(
                Files.createDirectories(warehouse.resolve("taken")).resolve("notes"), "keep");
        assertThat(condition("CREATE TABLE taken (id INT)")).isEqualTo("LOCATION_ALREADY_EXISTS");
        run("CREATE TABLE t AS SELECT 1 AS id", "CREATE TABLE inside USING parquet LOCATION '$dir/warehouse/t'");
        assertThat(condition("ALTER TABLE t RENAME TO taken")).isEqualTo("LOCATION_ALREADY_EXISTS");
        assertThat(condition("DROP TABLE t")).isEqualTo("LOCATION_ALREADY_EXISTS");
        assertThat(condition("INSERT OVERWRITE DIRECTORY '$dir/warehouse' USING csv SELECT 1"))
                .isEqualTo("UNSUPPORTED_OVERWRITE.PATH");
        assertThat(rows("TABLE inside")).isEqualTo("[1]");
        assertThat(theirs).hasContent("keep");
    }

    @Test
    void loadDataMovesFilesOnlyOnceTheTableHasThem() throws IOException {
        Path file = Files.writeString(folder.resolve("in.txt"), "1\n");
        run("CREATE TABLE columnar (id INT) STORED AS PARQUET", "CREATE TABLE t (id INT) USING hive");
        assertThatThrownBy(() -> run("LOAD DATA INPATH '$dir/in.txt' INTO TABLE columnar"))
                .hasMessageContaining("in.txt");
        run("LOAD DATA INPATH '$dir/in.txt' INTO TABLE t");
        assertThat(file).doesNotExist();
        assertThat(rows("TABLE t UNION ALL TABLE columnar")).isEqualTo("[1]");
    }

    @Test
    void aMalformedLineOfHiveTextIsAnErrorUnlessReadsArePermissive() throws IOException {
        Files.writeString(folder.resolve("in.txt"), "id,name\n1,nil\nx,b\n");
        run(
                "CREATE TABLE t (id INT, name STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' NULL DEFINED AS 'nil' TBLPROPERTIES ('skip.header.line.count' = '1')",
                "LOAD DATA LOCAL INPATH '$dir/in.txt' INTO TABLE t");
        assertThatThrownBy(() -> rows("TABLE t"))
                .hasMessageContainingAll("in.txt", "line 3", "column id", "mullion.read.mode=permissive");
        run("SET mullion.read.mode=permissive", "INSERT INTO t VALUES (2, 'c')");
        assertThat(rows("TABLE t")).isEqualTo("[1,null] [2,c] [null,b]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'a,b'", "'a\\nb'", "'\\\\N'"})
    void hiveTextRefusesAValueThatItWouldReadBackAsAnother(String value) {
        run("CREATE TABLE t (s STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','", "INSERT INTO t VALUES ('old')");
        assertThatThrownBy(() -> run("INSERT OVERWRITE t VALUES (" + value + ")"))
                .hasMessageContaining("Hive text cannot keep it");
        assertThat(rows("TABLE t")).isEqualTo("[old]");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "CREATE TABLE t (a INT) STORED AS ORC | orc",
                "CREATE TABLE t (a INT) ROW FORMAT SERDE 'my.SerDe' | my.SerDe",
                "CREATE TABLE t (a INT) CLUSTERED BY (a) INTO 4 BUCKETS | CLUSTERED BY",
                "CREATE TABLE t (a INT) CLUSTER BY (a) | CLUSTER BY",
                "CREATE TABLE t (a ARRAY<VARCHAR(2)>) | VARCHAR",
                "CREATE FUNCTION f(a INT) RETURNS INT RETURN a | written in SQL",
                "ALTER TABLE t DROP COLUMN a | ALTER TABLE",
                "CREATE VIEW v WITH SCHEMA EVOLUTION AS SELECT 1 AS a | WITH SCHEMA",
                "DESCRIBE EXTENDED t AS JSON | AS JSON",
                "INSERT INTO t REPLACE WHERE a = 1 SELECT 1 | REPLACE WHERE",
                "CREATE TABLE t (d DATE) PARTITIONED BY (years(d)) | PARTITIONED BY",
                "DELETE FROM t | DELETE"
            })
    void whatIsUnsupportedIsRefusedByName(String sql, String name) {
        assertThatThrownBy(() -> run(sql))
                .hasMessageContaining("UNSUPPORTED_FEATURE")
                .extracting(error -> ((MullionException) error).reason())
                .asString()
                .contains(name);
    }
}
