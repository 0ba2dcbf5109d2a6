package dev.mullion.engine.job;

import dev.mullion.columns.key.SortOrder;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.operator.KeyGroups;
import java.io.Serializable;

/** Which instance of an operator gets which rows. Rows that go to one instance stay in order within each key. */
public sealed interface Exchange extends Serializable {
    Exchange FORWARD = new Forward();
    Exchange SPREAD = new Spread();
    Exchange GATHER = new Gather();
    Exchange BROADCAST = new Broadcast();

    /** By key, or to one instance if there is no key. */
    static Exchange byKey(int... keys) {
        return keys.length == 0 ? GATHER : new Hash(keys);
    }

    /** Each part goes to its own instance, on the same thread. */
    record Forward() implements Exchange {}

    /** Any instance may get any row, and the output keeps the order. For costly work on the single part of a stream. */
    record Spread() implements Exchange {}

    /** All rows go to one instance. */
    record Gather() implements Exchange {}

    /** All rows go to every instance. Another input says how many instances there are. */
    record Broadcast() implements Exchange {}

    /** Each instance gets whole key groups, the same ones on all its inputs. */
    record Hash(int[] keys) implements Exchange {
        public int[] keyGroups(Batch batch) {
            return KeyGroups.of(batch.select(keys));
        }
    }

    /** Each instance gets a range of the column's values, and the instances are in that order. */
    record Range(int key, SortOrder order) implements Exchange {}

    /** There are exactly {@code parts} instances, and an INT column names each row's. It is the step's only input. */
    record Numbered(int column, int parts) implements Exchange {}

    /** Each of at most {@code parts} instances gets a run of neighbouring parts. It is the step's only input. */
    record Coalesce(int parts) implements Exchange {}
}
