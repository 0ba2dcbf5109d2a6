package dev.mullion.flink.stream;

import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.flink.wire.RoutedBatch;
import dev.mullion.stream.runtime.ElementBytes;
import dev.mullion.stream.runtime.object.ProgramClasses;

/** The form in which a stream's rows, its idleness and its end travel between lanes, in order, as Flink's records. */
final class Wire {
    /** What a record says. */
    enum Signal {
        ROWS,
        IDLE,
        END
    }

    private static final Signal[] SIGNALS = Signal.values();

    private final ProgramClasses classes;

    Wire(ClassLoader loader) {
        classes = ProgramClasses.in(loader);
    }

    static RoutedBatch write(Signal signal, int channel, int from, int to, Batch batch) {
        return new RoutedBatch(channel * SIGNALS.length + signal.ordinal(), to, from, withoutObjects(batch));
    }

    static Signal signal(RoutedBatch routed) {
        return SIGNALS[routed.input() % SIGNALS.length];
    }

    static int channel(RoutedBatch routed) {
        return routed.input() / SIGNALS.length;
    }

    /** Takes the batch of a record. */
    Batch read(Batch sent) {
        if (sent.size() == 0) {
            return sent;
        }
        Batch rows = sent.selectRange(0, sent.width() - 1);
        boolean hasObjects = sent.column(sent.width() - 1).layout() == Layout.INT;
        return (hasObjects ? ElementBytes.read(rows, classes) : rows).withSteps(sent.steps());
    }

    /** Rows get one more column, a constant whose layout says whether they had objects. */
    private static Batch withoutObjects(Batch batch) {
        if (batch.size() == 0) {
            return new Batch(0).withSteps(batch.steps());
        }
        Batch marked = ElementBytes.hasObjects(batch)
                ? ElementBytes.write(batch).append(Values.constant(ScalarType.INT, 0, batch.size()))
                : batch.append(Values.constant(ScalarType.BOOLEAN, false, batch.size()));
        return marked.withSteps(batch.steps());
    }
}
