package dev.mullion.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WarehouseFormatTest extends InWarehouse {
    /** The fixture was written when the format had version 1, and must never be written again. */
    private void copyFixture() throws IOException, URISyntaxException {
        Path fixture = Path.of(getClass().getResource("/warehouse-1").toURI());
        try (Stream<Path> paths = Files.walk(fixture)) {
            for (Path path : paths.toList()) {
                Files.copy(path, warehouse.resolve(fixture.relativize(path).toString()));
            }
        }
    }

    @Test
    void aWarehouseOfVersionOneIsReadAndChanged() throws IOException, URISyntaxException {
        copyFixture();
        assertThat(rows("DESCRIBE DATABASE EXTENDED shop")).contains("[Comment,Goods]", "[Properties,((team,sales))]");
        assertThat(rows("SHOW TABLES IN shop")).isEqualTo("[shop,a/b,false] [shop,sales,false] [shop,totals,false]");
        assertThat(rows("TABLE shop.`a/b`")).isEqualTo("[1,订单] [2,null]");
        assertThat(rows("SHOW CREATE TABLE shop.sales")).isEqualTo("""
                        [CREATE TABLE spark_catalog.shop.sales (
                          item VARCHAR(8) NOT NULL COMMENT 'What',
                          n INT DEFAULT 1,
                          year INT)
                        USING parquet
                        PARTITIONED BY (year)
                        COMMENT 'Sold'
                        TBLPROPERTIES (
                          'kind' = 'facts')
                        ]""");
        assertThat(rows("DESCRIBE EXTENDED outside"))
                .contains("[Type,EXTERNAL,]", "[Location,file:/data/outside,]", "[header=true]");
        assertThat(rows("SHOW PARTITIONS outside")).isEqualTo("[p=1] [p=__HIVE_DEFAULT_PARTITION__]");
        assertThat(session.catalog().getFunction("shop.rate").className()).isEqualTo("com.example.Rate");
        run("INSERT INTO shop.sales (item, year) VALUES ('pin', 2024)");
        assertThat(rows("TABLE shop.totals")).isEqualTo("[2023,4] [2024,10]");
        run("DROP DATABASE shop CASCADE");
        assertThat(warehouse.resolve("shop.db")).doesNotExist();
    }

    @Test
    void aNewerVersionIsRefusedAndLeftAlone() throws IOException, URISyntaxException {
        copyFixture();
        Path version = Files.writeString(warehouse.resolve(".mullion/version"), "mullion-warehouse 2\n");
        for (String sql :
                List.of("SHOW TABLES", "TABLE shop.sales", "CREATE TABLE t (a INT)", "DROP DATABASE shop CASCADE")) {
            assertThatThrownBy(() -> rows(sql)).hasMessageContainingAll("INVALID_WAREHOUSE", "version 2");
        }
        assertThat(version).hasContent("mullion-warehouse 2");
        assertThat(namesIn(warehouse.resolve("shop.db"))).containsExactly("a%2Fb", "sales");
    }

    @Test
    void aChangeThatWasCutShortIsCompleted() throws IOException {
        run("CREATE TABLE a AS SELECT 1 AS id");
        Files.move(warehouse.resolve("a"), warehouse.resolve("b"));
        Path journal = Files.writeString(
                warehouse.resolve(".mullion/journal"),
                "move a b\nmove .mullion/databases/default/tables/a .mullion/databases/default/tables/b\n"
                        .replace("/", "%2F"));
        assertThat(rows("SHOW TABLES")).isEqualTo("[default,b,false]");
        assertThat(rows("TABLE b")).isEqualTo("[1]");
        assertThat(journal).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"not", "array", "struct", "null", "interval", "a`b", "a: INT>", "1e5", "a = b"})
    void aFieldOfAnyNameIsStored(String name) {
        String quoted = "`" + name.replace("`", "``") + "`";
        run("CREATE TABLE t (%s STRUCT<%1$s: ARRAY<INT>>)".formatted(quoted), "INSERT INTO t SELECT struct(array(1))");
        restart();
        assertThat(rows("SELECT t.%s.%1$s[0] FROM t".formatted(quoted))).isEqualTo("[1]");
    }

    @Test
    void aDamagedEntryIsNamedAndSpoilsNoOtherTable() throws IOException {
        run("CREATE TABLE good AS SELECT 1 AS id", "CREATE TABLE bad LIKE good");
        Files.writeString(warehouse.resolve(".mullion/databases/default/tables/bad"), "kind=managed\n");
        assertThatThrownBy(() -> rows("TABLE bad")).hasMessageContaining("tables/bad is damaged");
        assertThat(rows("TABLE good")).isEqualTo("[1]");
    }

    @Test
    void aSessionThatStoresNothingMakesNoFolder() {
        run(
                "CREATE TEMP VIEW v AS SELECT 1 AS id",
                "CACHE TABLE v",
                "DROP TABLE IF EXISTS t",
                "DROP DATABASE IF EXISTS d",
                "DROP FUNCTION IF EXISTS f",
                "USE default");
        assertThat(rows("SHOW TABLES")).isEqualTo("[,v,true]");
        assertThat(rows("SHOW DATABASES")).isEqualTo("[default]");
        assertThat(condition("TABLE t")).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
        assertThat(condition("SELECT f()")).isEqualTo("UNRESOLVED_ROUTINE");
        assertThat(warehouse).doesNotExist();
    }

    @Test
    void tablesHaveHivesLayout() throws IOException {
        run(
                "CREATE DATABASE Shop",
                "CREATE TABLE shop.Sales (id INT, tags ARRAY<STRING>) PARTITIONED BY (day DATE) STORED AS TEXTFILE",
                "INSERT INTO shop.sales VALUES (NULL, array('a', 'b'), DATE '2024-02-29')");
        Path partition = warehouse.resolve("shop.db/sales/day=2024-02-29");
        assertThat(namesIn(partition))
                .singleElement()
                .satisfies(name -> assertThat(partition.resolve(name)).content().isEqualTo("\\N\1a\2b\n"));
    }
}
