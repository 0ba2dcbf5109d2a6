package dev.mullion.engine.batch;

import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.engine.job.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** The rows of a job's {@link Node.Shared} nodes. Each is computed when it is first read, and kept until the job ends. */
final class SharedRows {
    private final Map<Node.Shared, List<Part>> computed = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Workers workers;

    SharedRows(Workers workers) {
        this.workers = workers;
    }

    /** Parts that may run any number of times. */
    List<Part> parts(Node.Shared node, Function<Node, List<Part>> partsOf, MemoryAccount memory) {
        List<Part> parts = computed.get(node);
        if (parts == null) {
            parts = compute(partsOf.apply(node.of()), memory);
            computed.put(node, parts);
        }
        return parts;
    }

    private List<Part> compute(List<Part> producers, MemoryAccount memory) {
        BatchStore store = memory.newStore();
        List<Part> writers = new ArrayList<>();
        List<Part> readers = new ArrayList<>();
        for (Part producer : producers) {
            BatchList rows = store.newList();
            writers.add(sink -> producer.run(sink.behind(batch -> {
                rows.add(batch);
                return true;
            })));
            readers.add(sink -> {
                for (int next = 0; next < rows.size() && sink.accept(rows.get(next)); next++) {
                    sink.checkWanted();
                }
            });
        }
        workers.run(writers, batch -> true);
        return readers;
    }
}
