package dev.mullion.columns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import java.util.Arrays;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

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
    }
}
