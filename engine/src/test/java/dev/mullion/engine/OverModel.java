package dev.mullion.engine;

import dev.mullion.engine.Visits.Visit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The rules of OVER on a stream, a row at a time. */
final class OverModel {
    /** A row that has left, with all that its partition had released by the same rise of the watermark, in order. */
    record Released(List<Visit> partition, int index) {
        Visit row() {
            return partition.get(index);
        }

        /** ROWS from so many rows back to so many. */
        List<Visit> rows(int from, int to) {
            return partition.subList(Math.max(0, index - from), Math.max(0, index - to + 1));
        }

        /** RANGE from so many seconds back to so many. */
        List<Visit> range(long from, long to) {
            return partition.stream()
                    .filter(other -> other.ts() >= row().ts() - from * Visits.SECOND
                            && other.ts() <= row().ts() - to * Visits.SECOND)
                    .toList();
        }
    }

    private final Comparator<Visit> order;
    private final Function<Visit, Object> key;
    private final List<Visit> waiting = new ArrayList<>();
    private final Map<Object, List<Visit>> partitions = new HashMap<>();
    final List<Released> released = new ArrayList<>();
    long late;

    OverModel(Visits visits, Function<Visit, Object> key, Comparator<Visit> order, boolean bounded) {
        this.key = key;
        this.order = order;
        long watermark = Long.MIN_VALUE;
        for (Visit row : visits.rows()) {
            List<Visit> earlier = partitions.get(key.apply(row));
            if (row.ts() == null
                    || (bounded
                            ? earlier != null && row.ts() <= earlier.getLast().ts()
                            : row.ts() < watermark)) {
                late++;
            } else {
                waiting.add(row);
            }
            if (row.ts() != null && row.ts() - visits.delay() > watermark) {
                watermark = row.ts() - visits.delay();
                release(watermark);
            }
        }
        release(Long.MAX_VALUE);
    }

    /** The id of each released row, and then its results. */
    Visits.Outcome outcome(Function<Released, String> results) {
        return new Visits.Outcome(
                released.stream()
                        .map(each -> each.row().id() + " " + results.apply(each))
                        .toList(),
                late);
    }

    private void release(long watermark) {
        List<Visit> due = waiting.stream()
                .filter(row -> row.ts() < watermark)
                .sorted(order)
                .toList();
        waiting.removeIf(row -> row.ts() < watermark);
        for (Visit row : due) {
            partitions
                    .computeIfAbsent(key.apply(row), same -> new ArrayList<>())
                    .add(row);
        }
        for (Visit row : due) {
            List<Visit> partition = partitions.get(key.apply(row));
            released.add(new Released(List.copyOf(partition), partition.lastIndexOf(row)));
        }
    }
}
