package dev.mullion;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.columns.vector.Steps;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.source.CallerSource;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.engine.source.StreamTable;
import dev.mullion.stream.Bridge;
import dev.mullion.stream.DataStream;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.time.Micros;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A DataStream's elements as the rows of a table. Its job runs as the source of the query that reads the table.
 *
 * @param timeColumn the name of a last column for the elements' timestamps, or null for none
 */
record StreamElements(
        DataStream<?> elements, StructType fields, @Nullable String timeColumn) implements StreamTable {
    @Override
    public String description() {
        return "DataStream";
    }

    @Override
    public StructType schema() {
        return timeColumn == null ? fields : fields.add(timeColumn, ScalarType.TIMESTAMP, false);
    }

    @Override
    public int eventTime() {
        return timeColumn == null ? NO_EVENT_TIME : fields.fields().size();
    }

    @Override
    public long estimatedRows() {
        return Integer.MAX_VALUE;
    }

    /** Nothing says whether a DataStream ends, so the program is trusted to know. */
    @Override
    public boolean isEndless() {
        return false;
    }

    @Override
    public StreamSource stream(List<Integer> wanted) {
        int[] positions = wanted.stream().mapToInt(Integer::intValue).toArray();
        return CallerSource.of(Bridge.JOB_KIND, output -> {
            Bridge.refuseCheckpoints(output);
            AtomicLong count = new AtomicLong();
            Bridge.run(elements, batch -> {
                Steps steps = timeColumn == null ? Steps.NONE : batch.steps().map(StreamElements::micros);
                if (batch.size() > 0) {
                    output.emit(rows(batch, count.getAndAdd(batch.size()))
                            .select(positions)
                            .withSteps(steps));
                } else if (!steps.isEmpty()) {
                    output.emit(Batch.ofWatermark(steps.last()));
                }
            });
        });
    }

    private Batch rows(Batch batch, long before) {
        Batch rows = JavaValues.batch(
                Arrays.asList(Elements.objects(batch, Elements.VALUES)).subList(0, batch.size()), fields, before);
        return timeColumn == null ? rows : rows.append(times(batch));
    }

    private static Vector times(Batch batch) {
        long[] times = Arrays.copyOf(Elements.longs(batch, Elements.TIMESTAMPS), batch.size());
        for (int row = 0; row < times.length; row++) {
            if (times[row] == Elements.NO_TIMESTAMP) {
                throw JavaValues.NOT_NULL
                        .error("An element of the DataStream has no timestamp.")
                        .hint("Call assignTimestampsAndWatermarks first.");
            }
            times[row] = micros(times[row]);
        }
        return new LongVector(times.length, times, null);
    }

    /** The ends of the range stand for no watermark and for the last one, and stay. */
    private static long micros(long millis) {
        long most = Long.MAX_VALUE / Micros.PER_MILLISECOND;
        return millis > most ? Long.MAX_VALUE : millis < -most ? Long.MIN_VALUE : millis * Micros.PER_MILLISECOND;
    }
}
