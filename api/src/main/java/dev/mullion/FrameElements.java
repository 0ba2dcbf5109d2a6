package dev.mullion;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Steps;
import dev.mullion.columns.vector.Values;
import dev.mullion.engine.source.CallerSource;
import dev.mullion.engine.source.SourceOutput;
import dev.mullion.planner.plan.Plan;
import dev.mullion.planner.stream.StreamTraits;
import dev.mullion.planner.stream.TimeRole;
import dev.mullion.session.SessionState;
import dev.mullion.stream.Bridge;
import dev.mullion.stream.runtime.Elements;
import dev.mullion.time.Micros;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/**
 * A DataFrame's rows as the elements of a DataStream. Its query runs as the source of the job that reads them.
 *
 * @param element makes an element of a row and of whether that is added, as opposed to withdrawn
 */
record FrameElements(DataFrame frame, BiFunction<Row, Boolean, Object> element) implements CallerSource {
    /** The rows, which must never be withdrawn, as objects of the type. */
    static FrameElements appended(DataFrame frame, Class<?> type) {
        if (frame.isStreaming() && frame.run(Result::updates)) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("The DataFrame updates rows that it has given.")
                    .hint("Use toRetractStream.");
        }
        Function<Row, ?> element = JavaObjects.builder(frame.schema(), type);
        return new FrameElements(frame, (row, isAdded) -> element.apply(row));
    }

    @Override
    public String jobKind() {
        return Bridge.JOB_KIND;
    }

    @Override
    public void run(SourceOutput output) {
        Bridge.refuseCheckpoints(output);
        StructType schema = frame.schema();
        SessionState session = frame.session.state;
        session.withPlan(frame.query, (plan, context) -> {
            int time = eventTimeOf(plan);
            return session.runner().changesAndWatermarks(plan, context.settings(), batch -> {
                Steps steps = time < 0 ? Steps.NONE : batch.steps().map(FrameElements::millis);
                if (batch.size() > 0) {
                    output.emit(elements(batch, schema, time).withSteps(steps));
                } else if (!steps.isEmpty()) {
                    output.emit(Batch.ofWatermark(steps.last()));
                }
            });
        });
    }

    /** The position of the first event-time column, or -1. */
    private static int eventTimeOf(Plan plan) {
        StreamTraits traits = new StreamTraits();
        return plan.columns().stream()
                .map(column -> traits.role(plan, column))
                .toList()
                .indexOf(Optional.of(TimeRole.Time.EVENT));
    }

    private Batch elements(Batch batch, StructType schema, int time) {
        List<Row> rows = JavaValues.rows(batch, schema);
        int width = schema.fields().size();
        Object[] elements = new Object[rows.size()];
        long[] timestamps = new long[rows.size()];
        for (int row = 0; row < elements.length; row++) {
            boolean isAdded = batch.width() == width
                    || Boolean.TRUE.equals(Values.get(batch.column(width), row, ScalarType.BOOLEAN));
            elements[row] = element.apply(rows.get(row), isAdded);
            timestamps[row] = time >= 0 && Values.get(batch.column(time), row, ScalarType.BIGINT) instanceof Long micros
                    ? millis(micros)
                    : Elements.NO_TIMESTAMP;
        }
        return Elements.batch(elements.length, elements, timestamps);
    }

    /** The ends of the range stand for no watermark and for the last one, and stay. */
    private static long millis(long micros) {
        return micros == Long.MIN_VALUE || micros == Long.MAX_VALUE
                ? micros
                : Math.floorDiv(micros, Micros.PER_MILLISECOND);
    }
}
