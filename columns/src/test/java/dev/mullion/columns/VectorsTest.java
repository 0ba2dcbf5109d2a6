package dev.mullion.columns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Vector;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VectorsTest {
    @Property(tries = 150, seed = "1")
    void concatenatingKeepsEveryRow(@ForAll long seed) {
        RandomColumns data = new RandomColumns(seed);
        assertThat(data.read(Batch.concat(data.batches()))).isEqualTo(data.rows);
    }

    @Property(tries = 150, seed = "2")
    void takingGivesTheChosenRows(@ForAll long seed) {
        RandomColumns data = new RandomColumns(seed);
        int[] rows = data.random.ints(60, 0, data.size).toArray();
        assertThat(data.read(data.batch(0, data.size).take(rows, 10, 50)))
                .isEqualTo(Arrays.stream(rows).skip(10).mapToObj(data.rows::get).toList());
    }

    @Property(tries = 150, seed = "3")
    void theByteFormKeepsEveryRow(@ForAll long seed) {
        RandomColumns data = new RandomColumns(seed);
        assertThat(data.read(BatchBytes.read(BatchBytes.write(data.batch(0, data.size)))))
                .isEqualTo(data.rows);
        assertThat(data.read(BatchBytes.read(BatchBytes.writeEncoded(data.batch(0, data.size)))))
                .isEqualTo(data.rows);
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "256, 1", "257, 2", "70000, 3"})
    void theEncodedFormHasOnlyTheEntriesThatAreUsed(int used, int bytesPerId) {
        long[] entries = LongStream.range(0, 1 << 20).toArray();
        int[] ids = IntStream.range(0, 3 * used).map(row -> row % used * 8).toArray();
        Vector column = new DictionaryVector(ids.length, new LongVector(entries.length, entries, null), ids);

        byte[] bytes = BatchBytes.writeEncoded(new Batch(ids.length, column));

        assertThat(bytes.length).isLessThan(32 + Long.BYTES * used + bytesPerId * ids.length);
        assertThat(((LongVector) BatchBytes.read(bytes).column(0).flatten()).values())
                .isEqualTo(IntStream.of(ids).asLongStream().toArray());
    }
}
