package dev.mullion.engine.batch;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.memory.BatchList;
import dev.mullion.columns.memory.BatchStore;
import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Settings;
import dev.mullion.engine.job.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/** Runs a recursive query, a level at a time and no further than its rows are wanted. */
record Levels(Node.Loop loop, Function<Node, List<Part>> partsOf, Workers workers, MemoryAccount memory)
        implements Part {
    private static final Condition TOO_MANY_LEVELS = new Condition("RECURSION_LEVEL_LIMIT_EXCEEDED", "42836");
    private static final Condition TOO_MANY_ROWS = new Condition("RECURSION_ROW_LIMIT_EXCEEDED", "42836");

    @Override
    public void run(Sink sink) {
        // A level is read while the next one fills, so two are held at a time.
        Deque<BatchStore> stores = new ArrayDeque<>();
        try {
            Node level = loop.anchor();
            long total = 0;
            for (long number = 1; ; number++) {
                stores.addLast(memory.newStore());
                BatchList rows = stores.getLast().newList();
                if (!runLevel(level, number, total, rows, sink) || rows.rows() == 0) {
                    return;
                }
                if (stores.size() > 1) {
                    stores.removeFirst().close();
                }
                total += rows.rows();
                level = reading(loop.step(), new Node.Read(List.of(batchSize -> rows.read())));
            }
        } finally {
            stores.forEach(BatchStore::close);
        }
    }

    /** Returns whether more rows are wanted. */
    private boolean runLevel(Node level, long number, long rowsBefore, BatchList rows, Sink sink) {
        sink.checkWanted();
        AtomicBoolean wanted = new AtomicBoolean(true);
        workers.run(partsOf.apply(level), sink.behind(batch -> {
            rows.add(batch);
            check(number, rowsBefore + rows.rows());
            wanted.set(sink.accept(batch));
            return wanted.get();
        }));
        return wanted.get();
    }

    private void check(long level, long rows) {
        if (level > loop.maxLevels()) {
            throw TOO_MANY_LEVELS
                    .error("The recursive query has not ended after %d levels.", loop.maxLevels())
                    .hint("Check its condition, or raise " + Settings.RECURSION_LEVELS + " or MAX RECURSION LEVEL.");
        }
        if (rows > loop.maxRows()) {
            throw TOO_MANY_ROWS
                    .error("The recursive query gives more than %d rows.", loop.maxRows())
                    .hint("Check its condition, or raise " + Settings.RECURSION_ROWS + ".");
        }
    }

    /** The node with {@code rows} in the place of this loop's previous level. */
    private Node reading(Node node, Node rows) {
        return switch (node) {
            case Node.Previous previous when previous.loop() == loop.id() -> rows;
            case Node.Apply apply ->
                new Node.Apply(
                        apply.id(),
                        apply.factory(),
                        apply.inputs().stream()
                                .map(input -> new Node.Input(reading(input.from(), rows), input.exchange()))
                                .toList());
            case Node.Concat concat ->
                new Node.Concat(
                        concat.nodes().stream().map(each -> reading(each, rows)).toList());
            case Node.Loop inner ->
                new Node.Loop(
                        inner.id(),
                        reading(inner.anchor(), rows),
                        reading(inner.step(), rows),
                        inner.maxLevels(),
                        inner.maxRows());
            default -> node;
        };
    }
}
