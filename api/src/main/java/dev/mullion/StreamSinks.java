package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.Notices;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.sink.WriteId;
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
import java.util.function.Function;

/** What takes the rows of each trigger. */
final class StreamSinks {
    private static final Condition BATCH_CODE_FAILED = new Condition("FOREACH_BATCH_USER_FUNCTION_ERROR", "39000");
    private static final Condition ROW_CODE_FAILED = new Condition("FOREACH_USER_FUNCTION_ERROR", "39000");
    private static final Condition NO_RECOVERY = new Condition("CHECKPOINT_REFUSED.MEMORY_SINK", "55019");
    private static final String RULE = "-".repeat(43);
    private static final long SHOWN_ROWS = 20;
    private static final int SHOWN_CHARACTERS = 20;

    /** Takes the rows of a trigger and its number. */
    interface Sink {
        /** Called once, after all checks and before the query starts, anew or from a checkpoint. */
        default void prepare(boolean resumes) {}

        void write(DataFrame rows, WriteId id);
    }

    private StreamSinks() {}

    static Sink console(TriggerOptions options) {
        int count = options.number("numRows", 0, Integer.MAX_VALUE - 1)
                .orElse(SHOWN_ROWS)
                .intValue();
        int width = options.flag("truncate", true) ? SHOWN_CHARACTERS : 0;
        options.refuseOthers();
        return (rows, id) -> System.out.println(
                String.join("\n", RULE, "Batch: " + id.number(), RULE, rows.showString(count, width, false)));
    }

    /** A view of that name shows the rows of all triggers so far, or if {@code replaces} those of the last. */
    static Sink memory(DataFrame stream, String name, boolean replaces) {
        SessionState session = stream.session.state;
        StructType schema = stream.schema();
        List<Batch> kept = Collections.synchronizedList(new ArrayList<>());
        return new Sink() {
            @Override
            public void prepare(boolean resumes) {
                if (resumes && !replaces) {
                    throw NO_RECOVERY
                            .error(
                                    "The memory sink has lost its rows, so it resumes from a checkpoint only in complete mode.")
                            .hint("Name an empty checkpointLocation, or none.");
                }
                session.createView(name, false, true, session.check(() -> {
                    synchronized (kept) {
                        return new LocalRows(schema, kept);
                    }
                }));
            }

            @Override
            public void write(DataFrame rows, WriteId id) {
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

    /**
     * Each trigger with rows is one batch write. One without rows comes first, which checks and creates the target.
     *
     * @param isResumable whether a trigger can be run again, so that the target must know which ones it has
     */
    static Sink appending(
            DataFrame stream,
            boolean isResumable,
            Function<DataFrame, DataFrameWriter> setUp,
            Consumer<DataFrameWriter> save) {
        return new Sink() {
            @Override
            public void prepare(boolean resumes) {
                save.accept(setUp.apply(stream.session.frame(stream.schema(), List.of())));
                if (!isResumable) {
                    Notices.tell(
                            "This query has no checkpointLocation of its own. Started again, it begins anew without its state, and may write rows twice or miss some.");
                }
            }

            @Override
            public void write(DataFrame rows, WriteId id) {
                if (!rows.isEmpty()) {
                    save.accept(setUp.apply(rows).once(isResumable ? id : null));
                }
            }
        };
    }

    static Sink foreachBatch(BatchWriter<DataFrame> writer) {
        return (rows, id) -> userCode(BATCH_CODE_FAILED, () -> {
            writer.write(rows, id.number());
            return true;
        });
    }

    static Sink foreach(ForeachWriter<Row> writer) {
        return (rows, id) -> userCode(ROW_CODE_FAILED, () -> {
            boolean isWanted = writer.open(0, id.number());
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
