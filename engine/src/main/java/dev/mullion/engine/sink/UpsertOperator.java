package dev.mullion.engine.sink;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BooleanVector;
import dev.mullion.columns.vector.BoxedRows;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.Signs;
import dev.mullion.engine.operator.StateWriter;
import dev.mullion.engine.state.TimeToLive;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Turns added and withdrawn rows into the upserts and deletions of a table with a key. A query may hold several rows
 * with one key for a time, or add a row before it withdraws the old one. So this keeps each key's rows, and the table
 * shows the latest of them.
 */
public final class UpsertOperator implements Operator {
    private final List<DataType> types;
    private final List<Integer> key;
    private final TimeToLive timeToLive;
    private final Output output;

    /** In the order of their deadlines. */
    private final Map<Object, Held> held = new LinkedHashMap<>();

    private record Held(List<List<@Nullable Object>> rows, long deadline) {}

    private UpsertOperator(OperatorContext context, List<DataType> types, List<Integer> key, long ttlMillis) {
        this.types = types;
        this.key = key;
        timeToLive = new TimeToLive(context.clock(), ttlMillis);
        output = new Output(context);
    }

    /** Its input and its output have the columns of these types, and then the sign. */
    public static OperatorFactory factory(List<DataType> types, List<Integer> key, Duration stateTtl) {
        return context -> new UpsertOperator(context, types, key, stateTtl.toMillis());
    }

    @Override
    public void push(int input, Batch batch) {
        expire();
        boolean[] added = Signs.of(batch, true);
        List<List<@Nullable Object>> changes = new ArrayList<>();
        boolean[] signs = new boolean[batch.size()];
        for (int position = 0; position < batch.size(); position++) {
            List<@Nullable Object> row = BoxedRows.get(batch, position, types);
            List<List<@Nullable Object>> rows = apply(row, added[position]);
            signs[position] = !rows.isEmpty();
            changes.add(rows.isEmpty() ? row : rows.getLast());
        }
        output.set(BoxedRows.toBatch(types, changes).append(new BooleanVector(signs.length, signs, null)));
    }

    /** Returns the rows that the row's key now has. */
    @CanIgnoreReturnValue
    private List<List<@Nullable Object>> apply(List<@Nullable Object> row, boolean isAdded) {
        Object identity = BoxedRows.key(row, key);
        Held before = held.remove(identity);
        List<List<@Nullable Object>> rows = before == null ? new ArrayList<>(1) : before.rows;
        if (isAdded) {
            rows.add(row);
        } else if (!rows.isEmpty()) {
            // A row that holds the current time, say, is withdrawn with another value than it had. The oldest then
            // goes.
            Object withdrawn = BoxedRows.key(row);
            rows.remove(IntStream.range(0, rows.size())
                    .filter(index -> BoxedRows.key(rows.get(index)).equals(withdrawn))
                    .findFirst()
                    .orElse(0));
        }
        if (!rows.isEmpty()) {
            held.put(identity, new Held(rows, timeToLive.deadline()));
        }
        return rows;
    }

    private void expire() {
        long now = timeToLive.advance();
        for (Iterator<Held> oldest = held.values().iterator(); oldest.hasNext() && oldest.next().deadline <= now; ) {
            oldest.remove();
        }
    }

    @Override
    public long watermark(long watermark) {
        return watermark;
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }

    @Override
    public void snapshot(StateWriter state) {
        List<List<@Nullable Object>> rows =
                held.values().stream().flatMap(each -> each.rows.stream()).toList();
        if (!rows.isEmpty()) {
            state.writeByKey(
                    BoxedRows.toBatch(types, rows),
                    key.stream().mapToInt(Integer::intValue).toArray());
        }
    }

    /** The time to live starts anew. */
    @Override
    public void restore(Batch state) {
        for (int position = 0; position < state.size(); position++) {
            apply(BoxedRows.get(state, position, types), true);
        }
    }
}
