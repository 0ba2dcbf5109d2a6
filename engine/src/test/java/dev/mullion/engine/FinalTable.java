package dev.mullion.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.key.Sortable;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.StatelessOperator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** Applies the changes of an updating stream, and gives the rows that are left at its end. */
final class FinalTable extends StatelessOperator {
    private final Map<Bytes, Deque<Batch>> copies = new HashMap<>();
    private final Queue<Batch> left = new ArrayDeque<>();

    static Node of(Node changes) {
        return new Node.Apply("table", context -> new FinalTable(), List.of(new Node.Input(changes, Exchange.GATHER)));
    }

    @Override
    public void push(int input, Batch batch) {
        int sign = batch.width() - 1;
        BytesVector contents = Sortable.bytes(new StructVector(
                batch.size(), List.of(batch.selectRange(0, sign).columns()), null));
        for (int row = 0; row < batch.size(); row++) {
            Deque<Batch> equal = copies.computeIfAbsent(contents.get(row), same -> new ArrayDeque<>());
            if ((Boolean) Values.get(batch.column(sign), row, ScalarType.BOOLEAN)) {
                equal.add(batch.take(new int[] {row}, 1));
            } else {
                assertThat(equal.poll()).as("the row that is withdrawn").isNotNull();
            }
        }
    }

    @Override
    public void endOfInput(int input) {
        copies.values().forEach(left::addAll);
    }

    @Override
    public Batch poll() {
        return left.poll();
    }
}
