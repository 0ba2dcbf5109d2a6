package dev.mullion.function.aggregate;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Growth;
import dev.mullion.columns.vector.Values;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies the rows of ropes into one batch, with one {@code take} from each batch that they refer to. */
final class RopeGatherer {
    /** The rows that are wanted from one batch. */
    private static final class Source {
        private final Batch batch;
        private int[] rows = new int[0];

        /** For each of the rows, its place in the result. */
        private int[] places = new int[0];

        private int size;

        Source(Batch batch) {
            this.batch = batch;
        }
    }

    private final IdentityHashMap<Batch, Source> sourceOfBatch = new IdentityHashMap<>();
    private final List<Source> sources = new ArrayList<>();
    private final List<Rope> unvisited = new ArrayList<>();
    private @Nullable Source current;
    private int size;

    /** Whether the rows of some source are not next to each other in the result. */
    private boolean interleaved;

    int size() {
        return size;
    }

    void add(Rope rope) {
        if (rope.size() >= Integer.MAX_VALUE / 2 - size) {
            throw Condition.LIMIT_EXCEEDED.error("An aggregate would hold %d values of one group.", rope.size());
        }
        unvisited.add(rope);
        while (!unvisited.isEmpty()) {
            switch (unvisited.removeLast()) {
                case Rope.Run run -> add(run.rows(), run.from(), run.to());
                case Rope.Pair pair -> {
                    unvisited.add(pair.second());
                    unvisited.add(pair.first());
                }
            }
        }
    }

    Batch build(List<DataType> types) {
        if (size == 0) {
            return Values.noRows(types);
        }
        List<Batch> parts = new ArrayList<>();
        for (Source source : sources) {
            parts.add(source.batch.take(source.rows, source.size));
        }
        Batch rows = Batch.concat(parts);
        return interleaved ? rows.take(order(), size) : rows;
    }

    private void add(Batch batch, int from, int to) {
        Source source = current;
        if (source == null || source.batch != batch) {
            source = sourceOfBatch.computeIfAbsent(batch, Source::new);
            if (source.size == 0) {
                sources.add(source);
            } else {
                interleaved = true;
            }
            current = source;
        }
        int count = to - from;
        source.rows = Growth.ensure(source.rows, source.size + count);
        source.places = Growth.ensure(source.places, source.size + count);
        for (int i = 0; i < count; i++) {
            source.rows[source.size + i] = from + i;
            source.places[source.size + i] = size + i;
        }
        source.size += count;
        size += count;
    }

    private int[] order() {
        int[] order = new int[size];
        int row = 0;
        for (Source source : sources) {
            for (int i = 0; i < source.size; i++) {
                order[source.places[i]] = row++;
            }
        }
        return order;
    }
}
