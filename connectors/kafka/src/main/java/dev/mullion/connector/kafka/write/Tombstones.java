package dev.mullion.connector.kafka.write;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.connector.kafka.client.Messages;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.operator.Signs;
import dev.mullion.engine.operator.StatelessOperator;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Turns signed messages into upserts. An update is a withdrawal and an addition, in either order, and must not look like
 * a deletion in between. So a withdrawal waits until the job has dealt with the input that caused it, and becomes a
 * message without a value only if nothing has taken its place. No checkpoint comes within that time.
 */
final class Tombstones extends StatelessOperator {
    private static final long AT_ONCE = 0;

    private record Withdrawn(Batch messages, int row) {}

    private final Map<Bytes, Bytes> added = new HashMap<>();
    private final Map<Bytes, Withdrawn> withdrawn = new LinkedHashMap<>();
    private final Queue<Batch> due = new ArrayDeque<>();

    @Override
    public void push(int input, Batch batch) {
        boolean[] adds = Signs.of(batch, true);
        Batch messages = batch.selectRange(0, Messages.WIDTH);
        BytesVector keys = (BytesVector) batch.column(Messages.KEY).flatten();
        BytesVector values = (BytesVector) batch.column(Messages.VALUE).flatten();
        int[] kept = new int[batch.size()];
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            Bytes key = keys.get(row);
            Bytes value = values.get(row);
            if (adds[row]) {
                added.put(key, value);
                withdrawn.remove(key);
                kept[count++] = row;
            } else if (added.getOrDefault(key, value).equals(value)) {
                withdrawn.put(key, new Withdrawn(messages, row));
            }
        }
        if (count > 0) {
            due.add(messages.take(kept, count));
        }
    }

    @Override
    public long nextTimer() {
        return added.isEmpty() && withdrawn.isEmpty() ? Clock.NEVER : AT_ONCE;
    }

    @Override
    public void onTime(long now) {
        for (Withdrawn gone : withdrawn.values()) {
            Vector[] columns = gone.messages().slice(gone.row(), 1).columns().clone();
            columns[Messages.VALUE] = Values.constant(ScalarType.BINARY, null, 1);
            due.add(new Batch(1, columns));
        }
        added.clear();
        withdrawn.clear();
    }

    @Override
    public void endOfInput(int input) {
        onTime(AT_ONCE);
    }

    @Override
    public @Nullable Batch poll() {
        return due.poll();
    }
}
