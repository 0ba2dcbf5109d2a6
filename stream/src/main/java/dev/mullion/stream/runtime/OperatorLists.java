package dev.mullion.stream.runtime;

import static java.util.Objects.requireNonNull;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.stream.function.OperatorStateStore;
import dev.mullion.stream.runtime.object.ProgramClasses;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.runtime.stored.ObjectWriter;
import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The lists of one instance of an operator or of a source. A stored row has labels, and a run of each list after its name. */
final class OperatorLists implements OperatorStateStore {
    private static final int LABELS = 0;
    private static final int RUNS = 1;

    private final Map<String, List<Object>> lists = new LinkedHashMap<>();
    private final int instances;

    private record Items<T>(List<T> get) implements ListState<T> {
        @Override
        public void add(T value) {
            get.add(requireNonNull(value, "A list state takes no null."));
        }

        @Override
        public void addAll(List<T> values) {
            List.copyOf(values).forEach(this::add);
        }

        @Override
        public void update(List<T> values) {
            List<T> next = List.copyOf(values);
            clear();
            get.addAll(next);
        }

        @Override
        public void clear() {
            get.clear();
        }
    }

    OperatorLists(int instances) {
        this.instances = instances;
    }

    /** Tells these rows from {@link StateRows}. */
    static boolean wrote(Batch row) {
        return row.width() == RUNS + 1;
    }

    @Override
    public <T> ListState<T> getListState(ListStateDescriptor<T> descriptor) {
        return new Items<>(Elements.<List<T>>cast(named(descriptor.getName())));
    }

    @Override
    public <T> ListState<T> getUnionListState(ListStateDescriptor<T> descriptor) {
        if (instances > 1) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("The union list state '%s' is supported at parallelism 1 only.", descriptor.getName())
                    .hint("Call setParallelism(1) on the operator, or use getListState.");
        }
        return getListState(descriptor);
    }

    /** One of {@code shares} rows, which in their order make up all lists. */
    Batch snapshot(int share, int shares) {
        BytesBuilder runs = new BytesBuilder(1);
        ObjectWriter out = new ObjectWriter(runs);
        lists.forEach((name, items) -> {
            long size = items.size();
            out.writeLabel(name);
            out.writeEach(items.subList((int) (size * share / shares), (int) (size * (share + 1) / shares)));
        });
        runs.endRow();
        return new Batch(1, out.labels(), runs.build(null));
    }

    void restore(Batch row, ProgramClasses classes) {
        ObjectReader in = new ObjectReader(((BytesVector) row.column(LABELS)).get(0), classes);
        in.moveTo(((BytesVector) row.column(RUNS)).get(0));
        while (in.hasMore()) {
            in.readEach(named(in.readLabel()));
        }
    }

    private List<Object> named(String name) {
        return lists.computeIfAbsent(name, unknown -> new ArrayList<>());
    }
}
