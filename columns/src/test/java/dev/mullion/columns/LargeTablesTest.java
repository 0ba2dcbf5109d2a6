package dev.mullion.columns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LargeTablesTest {
    /** Tables beyond the cache read ahead, which small ones do not. */
    @Test
    void groupsOfALargeTableAreNumberedAsTheyFirstAppear() {
        for (int words = 0; words <= 2; words++) {
            List<DataType> types = new ArrayList<>(List.of(ScalarType.STRING));
            types.addAll(Collections.nCopies(words, ScalarType.BIGINT));
            GroupTable table = new GroupTable(types);
            Map<String, Integer> expected = new HashMap<>();
            Random random = new Random(words);
            for (int batch = 0; batch < 60; batch++) {
                List<String> keys = Stream.generate(() -> random.nextInt(150_000))
                        .limit(3001)
                        .map(number -> number % 1000 == 0 ? null : "x".repeat(number % 30) + number)
                        .toList();
                Vector[] columns = new Vector[types.size()];
                Arrays.fill(columns, Values.constant(ScalarType.BIGINT, 7L, keys.size()));
                columns[0] = Values.toVector(ScalarType.STRING, keys);
                int[] groups = table.add(new Batch(keys.size(), columns));
                assertThat(groups)
                        .isEqualTo(keys.stream()
                                .mapToInt(key -> expected.computeIfAbsent(key, first -> expected.size()))
                                .toArray());
                Vector stored = table.keys(groups, 0, groups.length).column(0).flatten();
                assertThat(IntStream.range(0, groups.length)
                                .mapToObj(row -> Values.get(stored, row, ScalarType.STRING))
                                .toList())
                        .isEqualTo(keys);
            }
        }
    }
}
