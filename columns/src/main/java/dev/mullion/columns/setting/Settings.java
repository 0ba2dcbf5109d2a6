package dev.mullion.columns.setting;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import java.io.Serializable;
import java.time.Duration;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** An immutable set of settings. A key that Mullion does not know is kept and has no effect, as in Spark. */
public record Settings(Map<String, String> values) implements Serializable {
    public static final String MASTER = "spark.master";
    public static final String TIME_ZONE = "spark.sql.session.timeZone";
    public static final String ANSI = "spark.sql.ansi.enabled";
    public static final String CASE_SENSITIVE = "spark.sql.caseSensitive";
    public static final String MAP_KEY_POLICY = "spark.sql.mapKeyDedupPolicy";
    public static final String RECURSION_LEVELS = "spark.sql.cteRecursionLevelLimit";
    public static final String RECURSION_ROWS = "spark.sql.cteRecursionRowLimit";
    public static final String BATCH_SIZE = "mullion.batch.size";
    public static final String THREADS = "mullion.threads";
    public static final String PARALLELISM = "spark.default.parallelism";
    public static final String SHUFFLE_PARTITIONS = "spark.sql.shuffle.partitions";
    public static final String EXECUTOR_MEMORY = "spark.executor.memory";
    public static final String OPTIMIZER = "mullion.optimizer.enabled";
    public static final String MEMORY_LIMIT = "mullion.memory.limit";
    public static final String SPILL_FOLDER = "spark.local.dir";
    public static final String READ_MODE = "mullion.read.mode";
    public static final String LATE_TABLE = "mullion.late.table";
    public static final String STATE_TTL = "table.exec.state.ttl";

    public static final String CHECKPOINT_FOLDER = "execution.checkpointing.dir";
    public static final String CHECKPOINT_INTERVAL = "execution.checkpointing.interval";
    public static final String CHECKPOINT_PAUSE = "execution.checkpointing.min-pause";
    public static final String SAVEPOINT_FOLDER = "execution.checkpointing.savepoint-dir";
    public static final String RECOVERY_PATH = "execution.state-recovery.path";
    public static final String STREAM_PARALLELISM = "parallelism.default";

    /** The value of {@link #STREAM_PARALLELISM} that leaves the choice to Flink. */
    public static final String FLINKS_PARALLELISM = "-1";

    public static final String WATERMARK_LEAD = "mullion.watermark.max-ahead";

    public static final Settings DEFAULTS = new Settings(Map.of());

    private static final int DEFAULT_BATCH_SIZE = 4096;
    private static final int MAX_BATCH_SIZE = 1 << 20;
    private static final int MAX_THREADS = 1024;
    private static final int MAX_TASKS = 999_999_999;
    private static final Duration USUAL_CHECKPOINT_INTERVAL = Duration.ofSeconds(5);

    /** A time without a zone can be 14 hours ahead of UTC and still be right. */
    private static final Duration USUAL_WATERMARK_LEAD = Duration.ofDays(1);

    /** The rest of the heap is for the batches on their way, for the collector and for the program around Mullion. */
    private static final int PERCENT_OF_HEAP = 40;

    /** Each thread reads and computes with memory that no budget counts. */
    private static final long HEAP_PER_THREAD = 48L << 20;

    public Settings {
        values = Map.copyOf(values);
    }

    /** These settings with one more. A value that its key cannot take is an error; zones are checked by their user. */
    public Settings with(String key, String value) {
        Map<String, String> changed = new HashMap<>(values);
        changed.put(key, value);
        Settings settings = new Settings(changed);
        settings.check();
        return settings;
    }

    public Settings without(String key) {
        Map<String, String> changed = new HashMap<>(values);
        changed.remove(key);
        return new Settings(changed);
    }

    /** The id of the session's zone, which is the host's until one is set. */
    public String timeZone() {
        String zone = values.get(TIME_ZONE);
        return zone == null ? ZoneId.systemDefault().getId() : zone;
    }

    /** Where jobs run, if the user has said so. */
    public Optional<Master> master() {
        return Optional.ofNullable(values.get(MASTER)).map(Master::parse);
    }

    public AnsiMode ansiMode() {
        if (!values.containsKey(ANSI)) {
            return AnsiMode.DEFAULT;
        }
        return choice(ANSI, "false", "true") ? AnsiMode.ON : AnsiMode.OFF;
    }

    public boolean caseSensitive() {
        return choice(CASE_SENSITIVE, "false", "true");
    }

    /** Whether a map that is given one key twice keeps the last value, rather than being an error. */
    public boolean lastMapKeyWins() {
        return choice(MAP_KEY_POLICY, "EXCEPTION", "LAST_WIN");
    }

    /** Whether a malformed row of a file is read as Spark reads it, with NULLs, rather than refused. */
    public boolean permissiveReads() {
        return choice(READ_MODE, "failfast", "permissive");
    }

    public boolean optimizes() {
        return !choice(OPTIMIZER, "true", "false");
    }

    /** The most rows that a source or an operator puts in one batch. */
    public int batchSize() {
        return number(BATCH_SIZE, DEFAULT_BATCH_SIZE, MAX_BATCH_SIZE);
    }

    /** The name of the declared table that gets the rows which a stream drops as late. */
    public Optional<String> lateTable() {
        return Optional.ofNullable(values.get(LATE_TABLE));
    }

    public int threads() {
        Runtime runtime = Runtime.getRuntime();
        int usual = Math.clamp(runtime.maxMemory() / HEAP_PER_THREAD, 1, runtime.availableProcessors());
        return number(THREADS, Math.min(usual, number(PARALLELISM, usual, MAX_TASKS)), MAX_THREADS);
    }

    /** The most parts that an exchange by key or range makes, apart from those of a hot key. */
    public int shufflePartitions() {
        return number(SHUFFLE_PARTITIONS, MAX_TASKS, MAX_TASKS);
    }

    /** These settings in a cluster's process, of whose heap a job takes at most {@link #EXECUTOR_MEMORY}. */
    public Settings ofExecutor() {
        String size = values.get(EXECUTOR_MEMORY);
        if (size == null || values.containsKey(MEMORY_LIMIT)) {
            return this;
        }
        // Without a unit, Spark means megabytes here.
        long heap = ByteSizes.parse(size.strip().matches("\\d+") ? size.strip() + "m" : size)
                .orElseThrow(() -> invalid(EXECUTOR_MEMORY, "a size such as '512m' or '4g'"));
        return with(MEMORY_LIMIT, (limitOf(Math.min(heap, Runtime.getRuntime().maxMemory())) >> 20) + "m");
    }

    private static long limitOf(long heap) {
        return Math.max(1, (heap >> 20) * PERCENT_OF_HEAP / 100) << 20;
    }

    /** The bytes of rows that a session holds in memory before it spills. */
    public long memoryLimit() {
        String value = values.get(MEMORY_LIMIT);
        if (value == null) {
            return limitOf(Runtime.getRuntime().maxMemory());
        }
        return ByteSizes.parse(value).orElseThrow(() -> invalid(MEMORY_LIMIT, "a size such as '512m' or '4g'"));
    }

    /** Where spill files go. Spark takes a list of folders, of which this is the first. */
    public String spillFolder() {
        String first = values.getOrDefault(SPILL_FOLDER, "").split(",", -1)[0].strip();
        return first.isEmpty() ? System.getProperty("java.io.tmpdir") : first;
    }

    /** How long a stream keeps the state of a key that is no longer written. Zero means for ever. */
    public Duration stateTtl() {
        return duration(STATE_TTL, Duration.ZERO);
    }

    /** Where a stream that writes keeps its checkpoints, if it takes any. */
    public Optional<String> checkpointFolder() {
        return Optional.ofNullable(values.get(CHECKPOINT_FOLDER)).filter(folder -> !folder.isBlank());
    }

    /** For a job whose rows go to its caller, who would not get those of an earlier run. */
    public Settings withoutCheckpoints() {
        return without(CHECKPOINT_FOLDER)
                .without(CHECKPOINT_INTERVAL)
                .without(SAVEPOINT_FOLDER)
                .without(RECOVERY_PATH);
    }

    public Duration checkpointInterval() {
        Duration interval = duration(CHECKPOINT_INTERVAL, USUAL_CHECKPOINT_INTERVAL);
        if (interval.toMillis() < 1 || interval.toDays() > 365) {
            throw invalid(CHECKPOINT_INTERVAL, "from 1 ms to 365 d");
        }
        return interval;
    }

    /** The least time from the end of one checkpoint to the start of the next. */
    public Duration checkpointPause() {
        Duration pause = duration(CHECKPOINT_PAUSE, Duration.ZERO);
        if (pause.toDays() > 365) {
            throw invalid(CHECKPOINT_PAUSE, "at most 365 d");
        }
        return pause;
    }

    /** How far ahead of the wall clock an event may be and still move a watermark. Empty for no limit. */
    public Optional<Duration> watermarkLead() {
        return values.getOrDefault(WATERMARK_LEAD, "").strip().equalsIgnoreCase("unlimited")
                ? Optional.empty()
                : Optional.of(duration(WATERMARK_LEAD, USUAL_WATERMARK_LEAD));
    }

    public Duration duration(String key, Duration usual) {
        String value = values.get(key);
        return value == null
                ? usual
                : Durations.parse(value)
                        .orElseThrow(() -> invalid(key, "a whole number with a unit, such as '30 min' or '1 h'"));
    }

    /** The most levels that a recursive query may have. */
    public long recursionLevels() {
        return limit(RECURSION_LEVELS, 100);
    }

    /** The most rows that a recursive query may give. */
    public long recursionRows() {
        return limit(RECURSION_ROWS, 1_000_000);
    }

    /** A positive number, or -1 for no limit. */
    private long limit(String key, int usual) {
        return values.getOrDefault(key, "").strip().equals("-1") ? Long.MAX_VALUE : number(key, usual, 999_999_999);
    }

    private void check() {
        master();
        recursionLevels();
        recursionRows();
        ansiMode();
        caseSensitive();
        lastMapKeyWins();
        permissiveReads();
        optimizes();
        batchSize();
        threads();
        shufflePartitions();
        memoryLimit();
        stateTtl();
        checkpointInterval();
        checkpointPause();
        watermarkLead();
    }

    /** Whether the key has the value {@code other} rather than {@code usual}. */
    public boolean choice(String key, String usual, String other) {
        String value = values.getOrDefault(key, usual).strip();
        if (!value.equalsIgnoreCase(usual) && !value.equalsIgnoreCase(other)) {
            throw invalid(key, usual + " or " + other);
        }
        return value.equalsIgnoreCase(other);
    }

    /** The key's value, which must be from 1 to {@code max}. */
    public int number(String key, int usual, int max) {
        String value = values.get(key);
        if (value == null) {
            return usual;
        }
        int number = value.strip().matches("\\d{1,9}") ? Integer.parseInt(value.strip()) : 0;
        if (number < 1 || number > max) {
            throw invalid(key, "a whole number from 1 to " + max);
        }
        return number;
    }

    private MullionException invalid(String key, String expected) {
        return Condition.INVALID_CONF_VALUE
                .sub("TYPE_MISMATCH")
                .error("%s must be %s, not '%s'.", key, expected, values.get(key));
    }
}
