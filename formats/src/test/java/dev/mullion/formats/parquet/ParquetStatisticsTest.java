package dev.mullion.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Statistics;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Row groups are skipped by their statistics, but never one that may have a wanted row. */
class ParquetStatisticsTest {
    @TempDir
    Path folder;

    @Test
    void onlyTheRowGroupsInRangeAreRead() {
        Path path = DuckDb.write(folder, "FROM range(8192)", "ROW_GROUP_SIZE 2048");
        assertThat(rowsKept(path, 2048L, 4095L)).isEqualTo(2048);
        assertThat(rowsKept(path, 2047L, 4096L)).isEqualTo(3 * 2048);
        assertThat(rowsKept(path, null, 0L)).isEqualTo(2048);
        assertThat(rowsKept(path, 8192L, null)).isZero();
    }

    @Test
    void everyStoredValueOfEveryTypeIsKept() {
        Path path = DuckDb.write(folder, SampleColumns.query(60, 1L << 40, "i = c"));
        ParquetFile file = Scans.open(path);
        StructType schema = file.schema();
        Batch batch = Scans.batches(file.pieces(schema, Scans.allFields(schema), List.of()), 60)
                .getFirst();
        for (int field = 0; field < batch.width(); field++) {
            for (int row = 0; row < batch.size(); row++) {
                Object value =
                        Values.get(batch.column(field), row, schema.types().get(field));
                assertThat(file.pieces(schema, List.of(), List.of(new ValueRange(field, value, value))))
                        .as("field %d, row %d", field, row)
                        .hasSize(1);
            }
        }
    }

    @Test
    void boundsAreComparedInTheTablesType() {
        ParquetFile file = Scans.open(DuckDb.write(folder, "SELECT 5 AS a"));
        StructType table = Scans.table("a", new DecimalType(12, 2));
        assertThat(file.pieces(table, List.of(), List.of(new ValueRange(0, new BigDecimal("5.00"), null))))
                .hasSize(1);
        assertThat(file.pieces(table, List.of(), List.of(new ValueRange(0, new BigDecimal("5.01"), null))))
                .isEmpty();
        Path milliseconds = DuckDb.write(folder, "SELECT make_timestamp(5000)::TIMESTAMP_MS");
        assertThat(rowsKept(milliseconds, 5000L, null)).isOne();
        assertThat(rowsKept(milliseconds, 5001L, null)).isZero();
    }

    @Test
    void aColumnOfNullsOrAMissingOneHasNoWantedRow() {
        Path path = DuckDb.write(folder, "SELECT NULL::INT AS a");
        assertThat(rowsKept(path, null, null)).isZero();
        assertThat(Scans.open(path)
                        .pieces(Scans.table("b", ScalarType.INT), List.of(), List.of(new ValueRange(0, 1, 2))))
                .isEmpty();
    }

    @Test
    void aNanMayLieAboveTheMaximum() throws IOException {
        Path path = DuckDb.write(folder, "FROM (VALUES (0.0::DOUBLE), (2.0))");
        editStatistics(path, Statistics::unsetNan_count);
        assertThat(rowsKept(path, 3.0, null)).isEqualTo(2);
        assertThat(rowsKept(path, 3.0, Double.NaN)).isEqualTo(2);
        assertThat(rowsKept(path, Double.NaN, Double.NaN)).isEqualTo(2);
        assertThat(rowsKept(path, null, -0.0)).isEqualTo(2);
        assertThat(rowsKept(path, 3.0, 4.0)).isZero();
        assertThat(rowsKept(path, null, -1.0)).isZero();
        editStatistics(path, statistics -> statistics.setNan_count(0));
        assertThat(rowsKept(path, 3.0, null)).isZero();
    }

    @Test
    void unsignedBoundsNeedADeclaredOrder() throws IOException {
        Path path = DuckDb.write(folder, "FROM (VALUES (5::UINTEGER), (4000000000::UINTEGER))");
        assertThat(rowsKept(path, 3_000_000_000L, null)).isEqualTo(2);
        assertThat(rowsKept(path, null, 4L)).isZero();
        Footers.edit(path, FileMetaData::unsetColumn_orders);
        assertThat(rowsKept(path, null, 4L)).isEqualTo(2);
    }

    @Test
    void stringBoundsAreUsedUnlessLegacyOrCutShort() throws IOException {
        Path path = DuckDb.write(folder, "FROM (VALUES ('b'), ('éclair'))");
        assertThat(rowsKept(path, "z", null)).isEqualTo(2);
        assertThat(rowsKept(path, null, "a")).isZero();
        assertThat(rowsKept(path, "ü", null)).isZero();
        editStatistics(path, statistics -> statistics.setMax_value(Arrays.copyOf(statistics.getMax_value(), 3)));
        assertThat(rowsKept(path, "éclair", null)).isEqualTo(2);
        editStatistics(path, statistics -> {
            statistics.setMin(statistics.getMin_value()).setMax(statistics.getMax_value());
            statistics.unsetMin_value();
            statistics.unsetMax_value();
        });
        assertThat(rowsKept(path, null, "a")).isEqualTo(2);
    }

    private static void editStatistics(Path path, Consumer<Statistics> change) throws IOException {
        Footers.edit(
                path,
                footer -> change.accept(footer.row_groups.getFirst().columns.getFirst().meta_data.statistics));
    }

    private static long rowsKept(Path path, Object min, Object max) {
        ParquetFile file = Scans.open(path);
        return file.pieces(file.schema(), List.of(), List.of(new ValueRange(0, min, max))).stream()
                .mapToLong(ParquetPiece::rowCount)
                .sum();
    }
}
