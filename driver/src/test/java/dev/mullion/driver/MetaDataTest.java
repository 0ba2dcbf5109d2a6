package dev.mullion.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MetaDataTest extends DriverTest {
    private DatabaseMetaData metaData;

    @BeforeEach
    void createTables() throws SQLException {
        statement.execute("CREATE DATABASE sales");
        statement.execute(
                "CREATE TABLE sales.order_lines (id BIGINT NOT NULL, price DECIMAL(9, 2) DEFAULT 0 COMMENT 'net', code VARCHAR(5), tags ARRAY<STRING>) COMMENT 'all'");
        statement.execute("CREATE TABLE orderxlines (at TIMESTAMP_NTZ)");
        statement.execute("CREATE VIEW cheap AS SELECT id FROM sales.order_lines");
        statement.execute("CREATE TEMP VIEW own AS SELECT 1 AS one");
        statement.execute("CREATE GLOBAL TEMP VIEW shared AS SELECT 2 AS two");
        metaData = connection.getMetaData();
    }

    @Test
    void listsCatalogsSchemasAndTablesInOrder() throws SQLException {
        assertThat(lines(metaData.getCatalogs())).containsExactly(connection.getCatalog());
        assertThat(lines(metaData.getSchemas(), "TABLE_SCHEM")).containsExactly("default", "global_temp", "sales");
        assertThat(lines(metaData.getSchemas(null, "S%"))).containsExactly("sales|spark_catalog");
        assertThat(lines(
                        metaData.getTables(null, null, "%", null),
                        "TABLE_TYPE",
                        "TABLE_SCHEM",
                        "TABLE_NAME",
                        "REMARKS"))
                .containsExactly(
                        "GLOBAL TEMPORARY|global_temp|shared|null",
                        "LOCAL TEMPORARY|null|own|null",
                        "TABLE|default|orderxlines|null",
                        "TABLE|sales|order_lines|all",
                        "VIEW|default|cheap|null");
        assertThat(lines(metaData.getTables(null, null, "order_lines", null))).hasSize(2);
        assertThat(lines(metaData.getTables(null, null, "order\\_lines", null))).hasSize(1);
        assertThat(lines(metaData.getTables(null, "", null, null), "TABLE_NAME"))
                .containsExactly("own");
        assertThat(lines(metaData.getTables("spark_catalog", "default", null, new String[] {"VIEW"}), "TABLE_NAME"))
                .containsExactly("cheap");
        assertThat(lines(metaData.getTables("other", null, null, null))).isEmpty();
    }

    @Test
    void describesColumns() throws SQLException {
        assertThat(lines(metaData.getColumns(null, "sales", "%", null)))
                .containsExactly(
                        "spark_catalog|sales|order_lines|id|-5|BIGINT|19|null|0|10|0|null|null|null|null|null|1|NO|null|null|null|null|NO|NO",
                        "spark_catalog|sales|order_lines|price|3|DECIMAL|9|null|2|10|1|net|0|null|null|null|2|YES|null|null|null|null|NO|NO",
                        "spark_catalog|sales|order_lines|code|12|STRING|5|null|null|null|1|null|null|null|null|2147483647|3|YES|null|null|null|null|NO|NO",
                        "spark_catalog|sales|order_lines|tags|2003|ARRAY<STRING>|null|null|null|null|1|null|null|null|null|null|4|YES|null|null|null|null|NO|NO");
        assertThat(lines(metaData.getColumns(null, null, null, "%o%"), "COLUMN_NAME", "ORDINAL_POSITION"))
                .containsExactly("one|1", "two|1", "code|3");
    }

    @Test
    void listsTypesFunctionsAndKeywords() throws SQLException {
        List<String> types = lines(metaData.getTypeInfo(), "DATA_TYPE", "TYPE_NAME");
        assertThat(types)
                .containsSubsequence("-6|TINYINT", "3|DECIMAL", "93|TIMESTAMP", "93|TIMESTAMP_NTZ", "2003|ARRAY");
        assertThat(lines(metaData.getFunctions(null, null, "explode%"), "FUNCTION_NAME", "FUNCTION_TYPE"))
                .containsExactly("explode|2", "explode_outer|2");
        String listed = String.join(
                ",",
                metaData.getNumericFunctions(),
                metaData.getStringFunctions(),
                metaData.getSystemFunctions(),
                metaData.getTimeDateFunctions());
        assertThat(lines(metaData.getFunctions(null, null, null), "FUNCTION_NAME"))
                .isSorted()
                .contains(listed.toLowerCase(Locale.ROOT).split(","));
        assertThat(metaData.getSQLKeywords().split(","))
                .contains("PIVOT", "WATERMARK")
                .doesNotContain("SELECT");
    }

    @Test
    void everyMethodAnswers() throws Exception {
        for (Method method : DatabaseMetaData.class.getMethods()) {
            Object[] arguments = Stream.of(method.getParameterTypes())
                    .map(type -> Map.of(int.class, 0, boolean.class, false, Class.class, DatabaseMetaData.class)
                            .get(type))
                    .toArray();
            Object answer = method.invoke(metaData, arguments);
            assertThat(answer).as(method.getName()).isNotNull();
            if (answer instanceof ResultSet rows) {
                assertThat(rows.getMetaData().getColumnCount()).isPositive();
            }
        }
        assertThat(metaData.getPrimaryKeys(null, "sales", "order_lines")
                        .getMetaData()
                        .getColumnName(5))
                .isEqualTo("KEY_SEQ");
        assertThat(metaData.supportsTransactions()).isFalse();
        assertThat(metaData.supportsBatchUpdates()).isTrue();
    }
}
