package dev.mullion.flink.batch;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.engine.batch.Part;
import dev.mullion.engine.batch.Share;
import dev.mullion.flink.wire.RoutedBatch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The rows that a subtask has got from one stage. They wait in a store, which spills, until all have come. */
final class Inbox {
    private final BatchStore store;

    /** By part, and then by origin. */
    private final Map<Integer, SortedMap<Long, BatchList>> rows = new HashMap<>();

    private final TreeMap<Long, MullionException> failures = new TreeMap<>();
    private @Nullable Batch parts;

    Inbox(MemoryAccount memory) {
        store = memory.newStore();
    }

    /** Returns the number of rows in it. */
    int add(RoutedBatch routed) {
        if (routed.origin() == Messages.PART_COUNT) {
            parts = routed.batch();
        } else if (Messages.isFailure(routed)) {
            failures.put(Messages.failedPart(routed), Messages.failureOf(routed));
        } else {
            rows.computeIfAbsent(routed.target(), part -> new TreeMap<>())
                    .computeIfAbsent(routed.origin(), origin -> store.newList())
                    .add(routed.batch());
            return routed.batch().size();
        }
        return 0;
    }

    /** @param isReadOnce whether the rows can be freed as they are read */
    List<Part> parts(IntPredicate isHere, boolean isReadOnce) {
        Batch all = parts;
        if (all == null) {
            throw new IllegalStateException("the stage before has not said how many parts there are");
        }
        return IntStream.range(0, all.size())
                .mapToObj(part -> isHere.test(part) ? marked(part(part, isReadOnce), all, part) : Part.ELSEWHERE)
                .toList();
    }

    boolean hasOnly(IntPredicate isHere) {
        return rows.keySet().stream().allMatch(isHere::test);
    }

    private static Part marked(Part part, Batch all, int number) {
        return all.width() > 0 && ((BooleanVector) all.column(0)).values()[number] ? new Share.Repeats(part) : part;
    }

    private Part part(int number, boolean isReadOnce) {
        return sink -> {
            SortedMap<Long, BatchList> origins = rows.getOrDefault(number, new TreeMap<>());
            for (BatchList list : (failures.isEmpty() ? origins : origins.headMap(failures.firstKey() + 1)).values()) {
                BatchReader reader = isReadOnce ? list.drain() : list.read();
                for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
                    sink.checkWanted();
                    if (!sink.accept(batch)) {
                        return;
                    }
                }
            }
            if (!failures.isEmpty()) {
                throw failures.firstEntry().getValue();
            }
        };
    }
}
