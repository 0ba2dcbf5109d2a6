package dev.mullion.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Files are read under a schema that is not their own. */
class ParquetTableSchemaTest {
    @TempDir
    Path folder;

    @Test
    void fieldsAreMatchedByNameAndMissingOnesAreNull() {
        Path path = DuckDb.write(folder, "SELECT 1 AS Id, 'x' AS name, 2.5::DOUBLE AS unused");
        StructType table = struct(
                field("NAME", ScalarType.STRING),
                field("new", new ArrayType(ScalarType.INT, true)),
                field("id", ScalarType.INT));
        assertThat(Scans.rows(path, table, 10)).containsExactly(Arrays.asList("x", null, 1));
        assertThat(Scans.rows(
                        Scans.open(path).pieces(table, List.of(2, 0), List.of()),
                        struct(table.fields().get(2), table.fields().get(0)),
                        10))
                .containsExactly(List.of(1, "x"));
    }

    @Test
    void structsAreMatchedFieldByFieldAndKeepTheirNulls() {
        Path path = DuckDb.write(folder, "FROM (VALUES ([{'a': [1, 2], 'b': 3}, NULL]), (NULL)) t(s)");
        StructType partly = struct(field("c", ScalarType.STRING), field("B", ScalarType.BIGINT));
        assertThat(Scans.column(path, new ArrayType(partly, true))).hasToString("[[[null, 3], null], null]");
        assertThat(Scans.column(path, new ArrayType(struct(field("c", ScalarType.STRING)), true)))
                .hasToString("[[[null], null], null]");
    }

    @Test
    void letterCaseDecidesOnlyBetweenFieldsThatNeedIt() throws IOException {
        Path path = DuckDb.write(folder, "SELECT 1 AS ab, 2 AS other");
        Footers.edit(path, footer -> footer.schema.get(2).setName("AB"));
        assertThat(Scans.rows(path)).containsExactly(List.of(1, 2));
        assertThatThrownBy(() -> Scans.rows(path, Scans.table("Ab", ScalarType.INT), 10))
                .hasMessageContaining("several fields named `Ab`");
    }

    @TestFactory
    Stream<DynamicTest> safeWideningsKeepTheValue() {
        record Case(String stored, DataType type, Object expected) {}
        return Stream.of(
                        new Case("(-7)::TINYINT", ScalarType.SMALLINT, -7),
                        new Case("(-7)::SMALLINT", ScalarType.BIGINT, -7L),
                        new Case("-7", ScalarType.BIGINT, -7L),
                        new Case("-7", ScalarType.DOUBLE, -7.0),
                        new Case("0.1::FLOAT", ScalarType.DOUBLE, (double) 0.1f),
                        new Case("-7", new DecimalType(18, 8), new BigDecimal("-7.00000000")),
                        new Case("(-7)::BIGINT", new DecimalType(22, 2), new BigDecimal("-7.00")),
                        new Case("-1.5", new DecimalType(18, 17), new BigDecimal("-1.5").setScale(17)),
                        new Case("-1.5", new DecimalType(38, 37), new BigDecimal("-1.5").setScale(37)),
                        new Case(
                                "-123456789012345678901234.5",
                                new DecimalType(38, 14),
                                new BigDecimal("-123456789012345678901234.5").setScale(14)),
                        new Case("DATE '1969-12-31'", ScalarType.TIMESTAMP_NTZ, -86_400_000_000L),
                        new Case("make_timestamp(5)", ScalarType.TIMESTAMP, 5L),
                        new Case("'hi'::BLOB", ScalarType.STRING, "hi"),
                        new Case(
                                "MAP {1: 2}",
                                new MapType(ScalarType.BIGINT, ScalarType.DOUBLE, true),
                                List.of(List.of(1L, 2.0))))
                .map(each -> dynamicTest(each.stored() + " as " + each.type().sql(), () -> {
                    Path path = DuckDb.write(folder, "FROM (VALUES (" + each.stored() + "), (NULL))");
                    assertThat(Scans.column(path, each.type())).containsExactly(each.expected(), null);
                }));
    }

    @TestFactory
    Stream<DynamicTest> otherMismatchesNameFileAndColumn() {
        return Stream.of(
                        Map.entry("1::BIGINT", ScalarType.INT),
                        Map.entry("1::BIGINT", ScalarType.DOUBLE),
                        Map.entry("1::BIGINT", ScalarType.TIMESTAMP),
                        Map.entry("1", ScalarType.SMALLINT),
                        Map.entry("1", ScalarType.STRING),
                        Map.entry("1", new DecimalType(10, 1)),
                        Map.entry("1::DOUBLE", ScalarType.FLOAT),
                        Map.entry("1.25", new DecimalType(9, 1)),
                        Map.entry("11.25", new DecimalType(4, 3)),
                        Map.entry("[1]", ScalarType.INT),
                        Map.entry("['x']", new ArrayType(ScalarType.INT, true)))
                .map(each ->
                        dynamicTest(each.getKey() + " as " + each.getValue().sql(), () -> {
                            Path path = DuckDb.write(folder, "SELECT " + each.getKey() + " AS price");
                            assertThatThrownBy(() -> Scans.column(path, each.getValue()))
                                    .isInstanceOf(MullionException.class)
                                    .hasMessageContainingAll(
                                            "PARQUET_COLUMN_DATA_TYPE_MISMATCH", "`price`", path.toString());
                        }));
    }

    @Test
    void anUnsupportedTypeStopsOnlyThoseWhoNeedIt() {
        Path path = DuckDb.write(folder, "SELECT TIME '10:00:00' AS opens, 1 AS id");
        assertThatThrownBy(() -> Scans.open(path).schema()).hasMessageContainingAll("TIME", "`opens`", path.toString());
        assertThatThrownBy(() -> Scans.rows(path, Scans.table("opens", ScalarType.BIGINT), 10))
                .hasMessageContainingAll("UNSUPPORTED_FEATURE", "TIME");
        assertThat(Scans.rows(path, Scans.table("id", ScalarType.INT), 10)).containsExactly(List.of(1));
    }

    private static Field field(String name, DataType type) {
        return new Field(name, type, true);
    }

    private static StructType struct(Field... fields) {
        return new StructType(List.of(fields));
    }
}
