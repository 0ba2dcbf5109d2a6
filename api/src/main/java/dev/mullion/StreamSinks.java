package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.source.TriggerOptions;
import dev.mullion.session.LocalRows;
import dev.mullion.session.SessionState;
import dev.mullion.streaming.BatchWriter;
import dev.mullion.streaming.ForeachWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;

/** What takes the rows of each trigger. */
final class StreamSinks {
    private static final Condition BATCH_CODE_FAILED = new Condition("FOREACH_BATCH_USER_FUNCTION_ERROR", "39000");
    private static final Condition ROW_CODE_FAILED = new Condition("FOREACH_USER_FUNCTION_ERROR", "39000");
    private static final String RULE = "-".repeat(43);
    private static final long SHOWN_ROWS = 20;
    private static final int SHOWN_CHARACTERS = 20;

    /** Takes the rows of a trigger and its number. */
    interface Sink {
        /** Called once, after all checks and before the query starts. */
        default void prepare() {}

        void write(DataFrame rows, long batchId);
    }

    private StreamSinks() {}

    static Sink console(TriggerOptions options) {
        int count = options.number("numRows", 0, Integer.MAX_VALUE - 1)
                .orElse(SHOWN_ROWS)
                .intValue();
        int width = options.flag("truncate", true) ? SHOWN_CHARACTERS : 0;
        options.refuseOthers();
        return (rows, batchId) -> System.out.println(
                String.join("\n", RULE, "Batch: " + batchId, RULE, rows.showString(count, width, false)));
    }

    /** A view of that name shows the rows of all triggers so far, or if {@code replaces} those of the last. */
    static Sink memory(DataFrame stream, String name, boolean replaces) {
        SessionState session = stream.session.state;
        StructType schema = stream.schema();
        List<Batch> kept = Collections.synchronizedList(new ArrayList<>());
        return new Sink() {
            @Override
            public void prepare() {
                session.createView(name, false, true, session.check(() -> {
                    synchronized (kept) {
                        return new LocalRows(schema, kept);
                    }
                }));
            }

            @Override
            public void write(DataFrame rows, long batchId) {
                List<Batch> batches = new ArrayList<>();
                rows.forEachBatch(batches::add);
                synchronized (kept) {
                    if (replaces) {
                        kept.clear();
                    }
                    kept.addAll(batches);
                }
            }
        };
    }

    /** Each trigger with rows is one batch write. One without rows comes first, which checks and creates the target. */
    static Sink appending(DataFrame stream, Consumer<DataFrame> write) {
        return new Sink() {
            @Override
            public void prepare() {
                write.accept(stream.session.frame(stream.schema(), List.of()));
            }

            @Override
            public void write(DataFrame rows, long batchId) {
                if (!rows.isEmpty()) {
                    write.accept(rows);
                }
            }
        };
    }

    static Sink foreachBatch(BatchWriter<DataFrame> writer) {
        return (rows, batchId) -> userCode(BATCH_CODE_FAILED, () -> {
            writer.write(rows, batchId);
            return true;
        });
    }

    static Sink foreach(ForeachWriter<Row> writer) {
        return (rows, batchId) -> userCode(ROW_CODE_FAILED, () -> {
            boolean isWanted = writer.open(0, batchId);
            try {
                if (isWanted) {
                    process(rows, writer);
                }
            } catch (Exception | Error failure) {
                writer.close(failure);
                throw failure;
            }
            writer.close(null);
            return true;
        });
    }

    /** On the thread that opens and closes the writer. */
    private static void process(DataFrame rows, ForeachWriter<Row> writer) throws Exception {
        try (RowIterator each = new RowIterator(rows)) {
            while (each.hasNext()) {
                writer.process(each.next());
            }
        }
    }

    private static void userCode(Condition condition, Callable<Boolean> code) {
        try {
            code.call();
        } catch (Exception | AssertionError failure) {
            throw condition.error("The sink's code threw %s", failure).causedBy(failure);
        }
    }
}
