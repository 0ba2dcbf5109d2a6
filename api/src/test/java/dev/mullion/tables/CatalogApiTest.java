package dev.mullion.tables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.Catalog;
import dev.mullion.DataFrame;
import dev.mullion.Session;
import dev.mullion.udf.UDF1;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CatalogApiTest extends InWarehouse {
    private Catalog catalog;

    @BeforeEach
    void fill() {
        run(
                "CREATE DATABASE shop COMMENT 'Goods'",
                "CREATE TABLE t (id INT COMMENT 'key', p STRING) PARTITIONED BY (p) COMMENT 'Rows'",
                "INSERT INTO t VALUES (1, 'a'), (2, 'b')",
                "CREATE VIEW v AS SELECT id FROM t",
                "CREATE TEMP VIEW passing AS SELECT 1 AS one",
                "CREATE GLOBAL TEMP VIEW shared AS SELECT 2 AS two");
        catalog = session.catalog();
    }

    @Test
    void databases() {
        assertThat(catalog.listDatabases()).extracting(Catalog.Database::name).containsExactly("default", "shop");
        assertThat(catalog.listDatabases("s*"))
                .containsExactly(
                        new Catalog.Database("shop", "spark_catalog", "Goods", "file:" + warehouse.resolve("shop.db")));
        assertThat(catalog.databaseExists("SHOP")).isTrue();
        assertThat(catalog.databaseExists("nowhere")).isFalse();
        assertThat(condition(() -> catalog.getDatabase("nowhere"))).isEqualTo("SCHEMA_NOT_FOUND");
        assertThat(condition(() -> catalog.setCurrentDatabase("nowhere"))).isEqualTo("SCHEMA_NOT_FOUND");
        assertThat(condition(() -> catalog.setCurrentCatalog("other"))).isEqualTo("CATALOG_NOT_FOUND");
        assertThat(catalog.listCatalogs()).containsExactly(catalog.currentCatalog());
        catalog.setCurrentDatabase("shop");
        assertThat(catalog.currentDatabase()).isEqualTo("shop");
        assertThat(catalog.tableExists("t")).isFalse();
    }

    @Test
    void aFrameKeepsItsTableWhenTheCurrentDatabaseChanges() {
        DataFrame before = session.table("t");
        run("USE shop", "CREATE TABLE t AS SELECT 9 AS id, 'z' AS p");
        assertThat(rows(before.unionByName(session.table("t")))).isEqualTo("[1,a] [2,b] [9,z]");
    }

    @Test
    void tablesAndColumns() {
        assertThat(catalog.listTables())
                .containsExactly(
                        new Catalog.Table("t", "spark_catalog", List.of("default"), "Rows", "MANAGED", false),
                        new Catalog.Table("v", "spark_catalog", List.of("default"), null, "VIEW", false),
                        new Catalog.Table("passing", null, List.of(), null, "TEMPORARY", true));
        assertThat(catalog.listTables("global_temp"))
                .extracting(Catalog.Table::name)
                .containsExactly("shared", "passing");
        assertThat(catalog.listTables("default", "v*")).containsExactly(catalog.getTable("default", "V"));
        assertThat(catalog.listColumns("default.t"))
                .containsExactly(
                        new Catalog.Column("id", "key", "int", true, false),
                        new Catalog.Column("p", null, "string", true, true));
        assertThat(catalog.listColumns("passing"))
                .containsExactly(new Catalog.Column("one", null, "int", false, false));
        assertThat(catalog.tableExists("nowhere.t")).isFalse();
        assertThat(condition(() -> catalog.getTable("nobody"))).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
    }

    @Test
    void droppingTemporaryViewsLeavesTables() {
        assertThat(List.of(
                        catalog.dropTempView("passing"),
                        catalog.dropTempView("passing"),
                        catalog.dropTempView("t"),
                        catalog.dropGlobalTempView("shared")))
                .containsExactly(true, false, false, true);
        assertThat(catalog.listTables()).extracting(Catalog.Table::name).containsExactly("t", "v");
    }

    @Test
    void createTableFindsColumnsAndPartitionsInFiles() {
        String path = folder.resolve("files").toString();
        session.table("t").write().partitionBy("p").parquet(path);
        assertThat(rows(catalog.createTable("outside", path))).isEqualTo("[1,a] [2,b]");
        assertThat(catalog.getTable("outside").tableType()).isEqualTo("EXTERNAL");
        session.sql("SELECT 3 AS id").write().parquet(path + "/p=c");
        assertThat(session.table("outside").count()).isEqualTo(2);
        catalog.recoverPartitions("outside");
        assertThat(rows("TABLE outside")).isEqualTo("[1,a] [2,b] [3,c]");
    }

    @Test
    void aCachedTableKeepsItsRowsUntilItIsRefreshed() {
        catalog.cacheTable("t");
        assertThat(catalog.isCached("t")).isTrue();
        assertThat(rows("TABLE t")).isEqualTo("[1,a] [2,b]");
        run("INSERT INTO t VALUES (3, 'a')");
        assertThat(rows("TABLE v")).isEqualTo("[1] [2] [3]");
        try (Session other = newProgram()) {
            other.execute("INSERT OVERWRITE t VALUES (4, 'c')");
        }
        assertThat(rows("TABLE t")).isEqualTo("[1,a] [2,b] [3,a]");
        catalog.refreshTable("t");
        assertThat(rows("TABLE t")).isEqualTo("[4,c]");
        catalog.uncacheTable("t");
        assertThat(catalog.isCached("t")).isFalse();
        catalog.cacheTable("v");
        catalog.clearCache();
        assertThat(catalog.isCached("v")).isFalse();
    }

    @Test
    void aNewSessionSharesOnlyWhatIsStoredOrGlobal() {
        run("USE shop", "SET spark.sql.caseSensitive=true");
        try (Session sibling = session.newSession()) {
            assertThat(sibling.catalog().currentDatabase()).isEqualTo("default");
            assertThat(sibling.catalog().tableExists("passing")).isFalse();
            assertThat(rows(sibling.sql("SELECT ID, two FROM t, global_temp.shared")))
                    .isEqualTo("[1,2] [2,2]");
        }
        assertThat(rows("TABLE default.v")).isEqualTo("[1] [2]");
    }

    @Test
    void aStoredFunctionOutlastsTheSessionAndATemporaryOneDoesNot() {
        run(
                "CREATE FUNCTION shop.twice AS '%s'".formatted(Twice.class.getName()),
                "CREATE TEMPORARY FUNCTION doubled AS '%s'".formatted(Twice.class.getName()));
        assertThat(rows("SELECT doubled(id) FROM t")).isEqualTo("[2] [4]");
        restart();
        catalog = session.catalog();
        assertThat(rows("SELECT shop.twice(id) FROM t")).isEqualTo("[2] [4]");
        assertThat(catalog.listFunctions("shop", "twi*"))
                .containsExactly(
                        new Catalog.Function("twice", "spark_catalog", List.of("shop"), Twice.class.getName(), false));
        assertThat(rows("SHOW USER FUNCTIONS IN shop")).isEqualTo("[spark_catalog.shop.twice]");
        assertThat(catalog.getFunction("add_months").isTemporary()).isTrue();
        assertThat(catalog.functionExists("doubled")).isFalse();
        run("DROP FUNCTION shop.twice");
        assertThat(condition("SELECT shop.twice(1)")).isEqualTo("UNRESOLVED_ROUTINE");
        assertThat(condition("CREATE TEMPORARY FUNCTION f AS 'java.lang.String'"))
                .isEqualTo("NO_HANDLER_FOR_UDAF");
    }

    @Test
    void aFunctionsClassComesFromItsJar() throws IOException {
        Path source = Files.writeString(
                folder.resolve("Loud.java"),
                "public class Loud implements dev.mullion.udf.UDF1<String, String> { public String call(String s) { return s + '!'; } }");
        String classPath =
                UDF1.class.getProtectionDomain().getCodeSource().getLocation().getPath();
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "-proc:none", "-nowarn", "-cp", classPath, source.toString()))
                .isZero();
        assertThat(ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(
                                System.out,
                                System.err,
                                "cf",
                                folder.resolve("loud.jar").toString(),
                                "-C",
                                folder.toString(),
                                "Loud.class"))
                .isZero();
        run("CREATE FUNCTION loud AS 'Loud' USING JAR '$dir/loud.jar'");
        restart();
        assertThat(rows("SELECT loud(p) FROM t")).isEqualTo("[a!] [b!]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "TABLE x (a CHAR(2) DEFAULT 'a' COMMENT 'it\\'s', `b c` ARRAY<INT>) PARTITIONED BY (p DATE) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'",
                "TABLE x (a INT NOT NULL) USING csv OPTIONS (header true) LOCATION '$dir/x'",
                "TABLE x (a INT) STORED AS PARQUET",
                "VIEW x (key COMMENT 'k') TBLPROPERTIES (a = 'b') AS SELECT id FROM t"
            })
    void showCreateTableCreatesItAgain(String definition) {
        run("CREATE " + definition);
        String details = rows(session.sql("DESCRIBE EXTENDED x").where("col_name != 'Created Time'"));
        String statement = session.sql("SHOW CREATE TABLE x").first().getString(0);
        run("DROP " + definition.split(" ", 2)[0] + " x", statement);
        assertThat(rows(session.sql("DESCRIBE EXTENDED x").where("col_name != 'Created Time'")))
                .isEqualTo(details);
    }

    @Test
    void detailsAreShownWithoutSecrets() {
        run(
                "ALTER DATABASE shop SET DBPROPERTIES (team = 'sales', floor = 2)",
                "ALTER DATABASE shop UNSET DBPROPERTIES (floor)",
                "COMMENT ON DATABASE shop IS 'Wares'",
                "ALTER TABLE t SET TBLPROPERTIES (password = 'hunter2')");
        assertThat(rows("DESCRIBE DATABASE EXTENDED shop")).contains("[Comment,Wares]", "[Properties,((team,sales))]");
        assertThat(rows("DESCRIBE EXTENDED t"))
                .contains("[Type,MANAGED,]", "[Location,file:" + warehouse.resolve("t") + ",]");
        assertThat(rows("DESCRIBE EXTENDED t PARTITION (p = 'a')")).contains("[Partition Values,[p=a],]", "/t/p=a,]");
        assertThat(rows("SHOW TABLE EXTENDED LIKE 't'"))
                .startsWith("[default,t,false,Catalog: spark_catalog\n")
                .contains("Provider: parquet\n", "Schema: root\n |-- id: integer (nullable = true)\n");
        for (String sql : List.of(
                "DESCRIBE EXTENDED t", "SHOW TABLE EXTENDED LIKE 't'", "SHOW CREATE TABLE t", "SHOW TBLPROPERTIES t")) {
            assertThat(rows(sql)).contains("password").doesNotContain("hunter2");
        }
    }

    public static final class Twice implements UDF1<Integer, Long> {
        private static final long serialVersionUID = 1;

        @Override
        public Long call(Integer value) {
            return 2L * value;
        }
    }
}
