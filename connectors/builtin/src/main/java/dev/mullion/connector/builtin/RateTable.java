package dev.mullion.connector.builtin;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.engine.clock.Clock;
import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.TriggerOptions;
import dev.mullion.engine.source.TriggerSource;
import dev.mullion.engine.source.TriggerTable;
import dev.mullion.time.Micros;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.LongStream;

/**
 * The formats {@code rate} and {@code rate-micro-batch}: counted rows with a time. They come in rounds, which are the
 * seconds of the clock for the first and the triggers for the second.
 *
 * @param startMillis the time of the first round, or empty to follow the clock
 */
record RateTable(String description, long rowsPerRound, OptionalLong startMillis, long millisPerRound)
        implements TriggerTable {
    private static final String START = "start";
    private static final String ROWS_PER_ROUND = "rows-per-round";
    private static final String MILLIS_PER_ROUND = "millis-per-round";
    private static final String FROM = "from";
    private static final String TO = "to";
    private static final long MILLIS_PER_SECOND = 1000;
    private static final long LAST_MILLIS = 253_402_300_799_999L;

    static RateTable perSecond(TriggerOptions options) {
        long rows = options.number("rowsPerSecond", 1, Integer.MAX_VALUE).orElse(1L);
        options.refuseUnless("rampUpTime", "0s");
        return checked(options, new RateTable("rate", rows, OptionalLong.empty(), MILLIS_PER_SECOND));
    }

    static RateTable perTrigger(TriggerOptions options) {
        long rows =
                options.number("rowsPerBatch", 1, Integer.MAX_VALUE).orElseThrow(() -> options.missing("rowsPerBatch"));
        long start = options.number("startTimestamp", 0, LAST_MILLIS).orElse(0L);
        long advance =
                options.number("advanceMillisPerBatch", 0, Integer.MAX_VALUE).orElse(MILLIS_PER_SECOND);
        return checked(options, new RateTable("rate-micro-batch", rows, OptionalLong.of(start), advance));
    }

    private static RateTable checked(TriggerOptions options, RateTable table) {
        options.number("numPartitions", 1, Integer.MAX_VALUE); // It changes no row.
        options.refuseOthers();
        return table;
    }

    @Override
    public StructType schema() {
        return new StructType().add("timestamp", ScalarType.TIMESTAMP).add("value", ScalarType.BIGINT);
    }

    @Override
    public TriggerSource open(List<Integer> fields, Clock clock) {
        return new Rounds(fields.stream().mapToInt(Integer::intValue).toArray(), clock);
    }

    private final class Rounds implements TriggerSource {
        private final int[] fields;
        private final Clock clock;
        private long start;
        private long takenBefore;
        private long taken;
        private long last = Long.MAX_VALUE;

        Rounds(int[] fields, Clock clock) {
            this.fields = fields;
            this.clock = clock;
            start = startMillis.orElseGet(clock::millis);
        }

        @Override
        public Optional<Input> next(boolean limited) {
            takenBefore = taken;
            taken = Math.max(taken, Math.min(available(), last));
            return again();
        }

        @Override
        public Optional<Input> again() {
            long from = takenBefore * rowsPerRound;
            long to = taken * rowsPerRound;
            return to == from
                    ? Optional.empty()
                    : Optional.of(new Input(output -> emit(from, to, output), String.valueOf(to)));
        }

        @Override
        public Map<String, Long> position() {
            return Map.of(
                    START,
                    start,
                    ROWS_PER_ROUND,
                    rowsPerRound,
                    MILLIS_PER_ROUND,
                    millisPerRound,
                    FROM,
                    takenBefore,
                    TO,
                    taken);
        }

        @Override
        public void seek(Map<String, Long> position) {
            if (position.getOrDefault(ROWS_PER_ROUND, 0L) != rowsPerRound
                    || position.getOrDefault(MILLIS_PER_ROUND, 0L) != millisPerRound) {
                throw CheckpointErrors.ofAnotherJob("The source " + description + " had another rate.");
            }
            start = position.getOrDefault(START, start);
            takenBefore = position.getOrDefault(FROM, 0L);
            taken = position.getOrDefault(TO, 0L);
            long mostRounds = startMillis.isPresent() ? 1 : taken;
            boolean isTime = start >= -LAST_MILLIS && start <= LAST_MILLIS;
            if (!isTime || takenBefore < 0 || taken < takenBefore || taken - takenBefore > mostRounds) {
                throw CheckpointErrors.damaged(
                        "of this query", "the source " + description + " was never where it says");
            }
        }

        @Override
        public void endAtAvailable() {
            last = available();
        }

        private long available() {
            return startMillis.isPresent() ? taken + 1 : (clock.millis() - start) / millisPerRound;
        }

        private void emit(long from, long to, SourceOutput output) {
            for (long first = from; first < to; first += output.batchSize()) {
                int size = (int) Math.min(output.batchSize(), to - first);
                long[] values = LongStream.range(first, first + size).toArray();
                long[] times = LongStream.of(values).map(this::timeOf).toArray();
                output.emit(new Batch(size, new LongVector(size, times, null), new LongVector(size, values, null))
                        .select(fields));
            }
        }

        /** The rows of a second are spread over it, and those of a trigger share one time. */
        private long timeOf(long value) {
            long within = startMillis.isPresent()
                    ? 0
                    : Math.round((double) (value % rowsPerRound) * millisPerRound / rowsPerRound);
            return (start + value / rowsPerRound * millisPerRound + within) * Micros.PER_MILLISECOND;
        }
    }
}
