package dev.mullion.engine.join;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BoxedRows;
import dev.mullion.columns.vector.Rows;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StatelessOperator;
import dev.mullion.engine.source.LookupTable;
import dev.mullion.function.evaluate.Evaluator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Runs a {@link LookupJoin}: it gathers the right rows that a batch's keys need, and joins the batch to those. */
final class LookupJoinOperator extends StatelessOperator {
    private final OperatorContext context;
    private final JoinSpec spec;
    private final List<DataType> keyTypes;
    private final int[] leftKeys;
    private final List<Integer> rightKeys;
    private final List<DataType> rightTypes;
    private final LookupTable.Finder finder;
    private final List<Operator> steps;
    private final LookupCache cache;
    private final Evaluator conditions;
    private final Output output;
    private @Nullable Probe probe;

    LookupJoinOperator(OperatorContext context, LookupJoin join) {
        this.context = context;
        spec = join.spec();
        int[] searched = join.searched();
        keyTypes = Arrays.stream(searched).mapToObj(spec.keyTypes()::get).toList();
        leftKeys = Rows.pick(spec.left().keys(), searched, 0, searched.length);
        rightKeys = Arrays.stream(searched)
                .mapToObj(key -> spec.right().keys()[key])
                .toList();
        rightTypes = spec.right().types();
        finder = join.finder().create();
        steps = join.steps().stream().map(step -> step.create(context)).toList();
        cache = new LookupCache(join.caching());
        conditions = spec.evaluator(context);
        output = new Output(context);
    }

    @Override
    public void push(int input, Batch batch) {
        long now = context.clock().millis();
        Batch keys = batch.select(leftKeys);
        Set<Object> seen = new HashSet<>();
        List<List<@Nullable Object>> missing = new ArrayList<>();
        List<List<@Nullable Object>> partners = new ArrayList<>();
        for (int row = 0; row < keys.size(); row++) {
            List<@Nullable Object> values = BoxedRows.get(keys, row, keyTypes);
            Object key = BoxedRows.key(values);
            if (!values.contains(null) && seen.add(key)) {
                List<List<@Nullable Object>> cached = cache.get(key, now);
                if (cached == null) {
                    missing.add(values);
                } else {
                    partners.addAll(cached);
                }
            }
        }
        for (int from = 0; from < missing.size(); from += finder.maxKeys()) {
            int to = Math.min(missing.size(), from + finder.maxKeys());
            for (Map.Entry<Object, List<List<@Nullable Object>>> found :
                    fetch(missing.subList(from, to)).entrySet()) {
                cache.put(found.getKey(), found.getValue(), now);
                partners.addAll(found.getValue());
            }
        }
        JoinTable table = new JoinTable(List.of(BoxedRows.toBatch(rightTypes, partners)), spec);
        probe = new Probe(spec, table, batch, conditions, new boolean[0]);
    }

    /** The rows of each key. Other rows are dropped, or they would come again with their own key. */
    private Map<Object, List<List<@Nullable Object>>> fetch(List<List<@Nullable Object>> keys) {
        Map<Object, List<List<@Nullable Object>>> found = new LinkedHashMap<>();
        keys.forEach(key -> found.put(BoxedRows.key(key), new ArrayList<>(1)));
        List<Batch> batches = finder.find(BoxedRows.toBatch(keyTypes, keys));
        for (Operator step : steps) {
            batches = through(step, batches);
        }
        for (Batch batch : batches) {
            for (int position = 0; position < batch.size(); position++) {
                List<@Nullable Object> row = BoxedRows.get(batch, position, rightTypes);
                List<List<@Nullable Object>> rows = found.get(BoxedRows.key(row, rightKeys));
                if (rows != null) {
                    rows.add(row);
                }
            }
        }
        return found;
    }

    private static List<Batch> through(Operator step, List<Batch> batches) {
        List<Batch> results = new ArrayList<>();
        for (Batch batch : batches) {
            step.push(0, batch);
            for (Batch result = step.poll(); result != null; result = step.poll()) {
                results.add(result);
            }
        }
        return results;
    }

    @Override
    public @Nullable Batch poll() {
        return probe == null ? null : probe.poll(output, context.batchSize());
    }

    @Override
    public void close() {
        finder.close();
    }
}
