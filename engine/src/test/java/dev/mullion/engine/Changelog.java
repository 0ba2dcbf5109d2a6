package dev.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.operator.Signs;
import dev.mullion.function.expression.Column;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** A query's output as text, applied to a multiset. It fails on the withdrawal of a row that is not there. */
final class Changelog {
    private final Map<String, Integer> counts = new TreeMap<>();
    private final List<String> changes = new ArrayList<>();
    private boolean updates;
    private long lateRows;

    void apply(Batch batch, List<Column> columns, boolean signed) {
        if (batch.size() == 0) {
            return;
        }
        boolean[] adds = Signs.of(batch, signed);
        for (int row = 0; row < batch.size(); row++) {
            StringJoiner text = new StringJoiner(" ");
            for (int i = 0; i < columns.size(); i++) {
                text.add(String.valueOf(
                        Values.get(batch.column(i), row, columns.get(i).type())));
            }
            changes.add((adds[row] ? "+" : "-") + text);
            int count = counts.merge(text.toString(), adds[row] ? 1 : -1, Integer::sum);
            assertThat(count).as("copies of %s", text).isNotNegative();
        }
    }

    void end(boolean signed, long late) {
        updates = signed;
        lateRows = late;
    }

    /** The rows that are left, sorted. */
    List<String> rows() {
        return counts.entrySet().stream()
                .flatMap(entry -> Collections.nCopies(entry.getValue(), entry.getKey()).stream())
                .toList();
    }

    /** The changes since the last call, each behind its sign. */
    List<String> takeChanges() {
        List<String> taken = List.copyOf(changes);
        changes.clear();
        return taken;
    }

    boolean updates() {
        return updates;
    }

    long lateRows() {
        return lateRows;
    }
}
