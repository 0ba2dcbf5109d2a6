package dev.mullion.tables;

import static dev.mullion.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.DataFrame;
import org.junit.jupiter.api.Test;

class WritersTest extends InWarehouse {
    private DataFrame frame(String values) {
        return session.sql("SELECT * FROM VALUES " + values + " AS t(id, p)");
    }

    @Test
    void saveAsTableFollowsItsMode() {
        frame("(1, 'a')").write().saveAsTable("t");
        assertThat(condition(() -> frame("(2, 'b')").write().saveAsTable("t")))
                .isEqualTo("TABLE_OR_VIEW_ALREADY_EXISTS");
        frame("(2, 'b')").write().mode("ignore").saveAsTable("t");
        frame("(3, 'c')").select("p", "id").write().mode("append").saveAsTable("t");
        assertThat(rows("TABLE t")).isEqualTo("[1,a] [3,c]");
        session.table("t").select("p").write().mode("overwrite").format("json").saveAsTable("t");
        frame("(4, 'd')").write().mode("append").saveAsTable("fresh");
        restart();
        assertThat(rows("TABLE t")).isEqualTo("[a] [c]");
        assertThat(rows("TABLE fresh")).isEqualTo("[4,d]");
    }

    @Test
    void anAppendMustBeLikeTheTable() {
        frame("(1, 'a')")
                .write()
                .partitionBy("p")
                .format("csv")
                .option("header", true)
                .saveAsTable("t");
        DataFrame more = frame("(2, 'b')");
        assertThat(condition(() -> more.write().mode("append").format("json").saveAsTable("t")))
                .isEqualTo("INVALID_OPTIONS");
        assertThat(condition(() -> more.write().mode("append").partitionBy("id").saveAsTable("t")))
                .isEqualTo("INVALID_OPTIONS");
        assertThat(condition(() ->
                        more.write().mode("append").option("header", false).saveAsTable("t")))
                .isEqualTo("INVALID_OPTIONS");
        assertThat(condition(() -> more.select("id").write().mode("append").saveAsTable("t")))
                .isEqualTo("INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_FIND_DATA");
        more.write().mode("append").saveAsTable("t");
        assertThat(rows("TABLE t")).isEqualTo("[1,a] [2,b]");
    }

    @Test
    void aPathMakesAnExternalTableWhoseFilesOutlastIt() {
        frame("(1, 'a')")
                .write()
                .partitionBy("p")
                .option("path", folder.resolve("files").toString())
                .saveAsTable("t");
        frame("(2, 'b')")
                .write()
                .partitionBy("p")
                .option("path", folder.resolve("files").toString())
                .mode("overwrite")
                .saveAsTable("t");
        assertThat(rows("TABLE t")).isEqualTo("[2,b]");
        run("DROP TABLE t");
        assertThat(rows("SELECT * FROM parquet.`$dir/files`")).isEqualTo("[2,b]");
    }

    @Test
    void insertIntoGoesByPosition() {
        run("CREATE TABLE t (n BIGINT, key STRING) PARTITIONED BY (key)");
        frame("(1, 'a'), (2, 'b')").write().insertInto("t");
        frame("(3, 'b')")
                .write()
                .mode("overwrite")
                .option("partitionOverwriteMode", "dynamic")
                .insertInto("t");
        assertThat(rows("TABLE t")).isEqualTo("[1,a] [3,b]");
        frame("(4, 'c')").write().mode("overwrite").insertInto("t");
        assertThat(rows("TABLE t")).isEqualTo("[4,c]");
        assertThat(condition(() -> frame("(1, 'a')").write().insertInto("nobody")))
                .isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
    }

    @Test
    void writeToCreatesAppendsAndOverwritesPartitions() {
        frame("(1, 'a'), (2, 'b')")
                .writeTo("t")
                .using("parquet")
                .partitionedBy(col("p"))
                .tableProperty("kind", "log")
                .create();
        assertThat(condition(() -> frame("(1, 'a')").writeTo("t").create())).isEqualTo("TABLE_OR_VIEW_ALREADY_EXISTS");
        frame("(3, 'b')").select("p", "id").writeTo("t").append();
        assertThat(rows("TABLE t")).isEqualTo("[1,a] [2,b] [3,b]");
        frame("(4, 'b'), (5, 'c')").writeTo("t").overwritePartitions();
        assertThat(rows("TABLE t")).isEqualTo("[1,a] [4,b] [5,c]");
        assertThat(rows("SHOW TBLPROPERTIES t")).isEqualTo("[kind,log]");
    }

    @Test
    void writeToReplaces() {
        assertThat(condition(() -> frame("(1, 'a')").writeTo("t").replace())).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
        assertThat(condition(() -> frame("(1, 'a')").writeTo("t").append())).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
        frame("(1, 'a')").writeTo("t").partitionedBy(col("p")).createOrReplace();
        session.table("t")
                .selectExpr("id + 1 AS next")
                .writeTo("t")
                .using("csv")
                .replace();
        assertThat(rows("SELECT next FROM t")).isEqualTo("[2]");
        frame("(3, 'c')").writeTo("t").createOrReplace();
        assertThat(rows("TABLE t")).isEqualTo("[3,c]");
        frame("(4, 'd')").writeTo("t").overwritePartitions();
        assertThat(rows("TABLE t")).isEqualTo("[4,d]");
    }

    @Test
    void aFrameOfATableSeesLaterWrites() {
        frame("(1, 'a')").write().saveAsTable("t");
        DataFrame table = session.table("t");
        assertThat(rows(table)).isEqualTo("[1,a]");
        run("INSERT OVERWRITE t VALUES (2, 'b')");
        assertThat(rows(table)).isEqualTo("[2,b]");
    }
}
