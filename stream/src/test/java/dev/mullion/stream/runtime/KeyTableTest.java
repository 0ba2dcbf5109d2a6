package dev.mullion.stream.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.stream.runtime.object.Keys;
import dev.mullion.stream.tuple.Tuple1;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyTableTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void behavesAsAHashMapAndReusesIds(int kinds) {
        Random random = new Random(1);
        KeyTable<Integer> table = new KeyTable<>();
        Map<Object, Integer> model = new HashMap<>();
        for (int step = 0; step < 50_000; step++) {
            int number = random.nextInt(300) - 100;
            // Keys of different classes with the same hash must stay apart.
            Object key = List.<Object>of((long) number, number, (short) number).get(random.nextInt(kinds));
            int id = table.find(key, Keys.hash(key));
            assertThat(id == KeyTable.ABSENT ? null : table.value(id)).isEqualTo(model.get(key));
            if (id != KeyTable.ABSENT && random.nextBoolean()) {
                table.remove(id);
                model.remove(key);
            } else {
                table.setValue(table.findOrAdd(key, Keys.hash(key)), step);
                model.put(key, step);
            }
        }
        Map<Object, Integer> held = new HashMap<>();
        table.forEach(id -> {
            assertThat(id).isLessThan(300 * kinds);
            held.put(table.key(id), table.value(id));
        });
        assertThat(held).isEqualTo(model).hasSize(table.size());
    }

    @Test
    void aKeyThatChangesLaterIsStillFound() {
        KeyTable<Integer> table = new KeyTable<>();
        Tuple1<String> key = Tuple1.of("a");
        int id = table.add(key, Keys.hash(key));
        key.f0 = "b";
        assertThat(table.find(Tuple1.of("a"), table.hash(id))).isEqualTo(id);
    }
}
