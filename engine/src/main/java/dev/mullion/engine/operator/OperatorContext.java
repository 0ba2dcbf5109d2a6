package dev.mullion.engine.operator;

import dev.mullion.columns.memory.MemoryAccount;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.clock.Clock;
import dev.mullion.function.kernel.UnparsedValues;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a runner gives an operator. */
public interface OperatorContext {
    /** The side output that takes the rows of {@link #dropLate}. Other side outputs are numbered above it. */
    int LATE = 1;

    /** The most rows to put in one batch. */
    int batchSize();

    /** This instance's number among those of its step, from 0. */
    int instance();

    int instances();

    /** The first of this instance's key groups. Whoever has that group after a restart gets what is filed under it. */
    default int firstKeyGroup() {
        return KeyGroups.first(instance(), instances());
    }

    default boolean hasKeyGroup(int group) {
        return KeyGroups.owner(group, instances()) == instance();
    }

    Clock clock();

    Settings settings();

    /** The job's part of the memory budget. What an operator does not free of it goes when the job ends. */
    MemoryAccount memory();

    /** Throws if the job no longer wants this instance's rows. Long work between two polls asks now and then. */
    default void checkWanted() {}

    UnparsedValues unparsed();

    /**
     * A read-only structure made from the step's broadcast input, which instances in one process may share. A step
     * without such an input always gets its own.
     */
    <T> T shared(Class<T> type, Supplier<T> make);

    /** In a stream, sends rows to the steps that read this one's output {@code tag}. */
    void sideOutput(int tag, Batch rows);

    /**
     * Counts rows that came too late to be used, and sends them to the side output {@link #LATE}. In SQL they have the
     * columns of the operator's input.
     */
    void dropLate(Batch rows);

    /** As {@link #dropLate(Batch)}, for a step whose inputs have different columns and so need an output each. */
    default void dropLate(int input, Batch rows) {
        dropLate(rows);
        sideOutput(lateOf(input), rows);
    }

    /** Adds to the rows that the job reports as written. */
    default void countWritten(int rows) {}

    /** The side output that takes the late rows of one of several inputs. */
    static int lateOf(int input) {
        return LATE + 1 + input;
    }

    /** In a stream, stops holding other streams' watermarks back, until this step's next output. */
    void markIdle();

    /** The splits of the step's source, if it has just one source. */
    default Splits splits() {
        return Splits.ONE;
    }

    /**
     * In a job with checkpoints, a name of letters, digits and hyphens that this step has in every run and no other step
     * or job has. Otherwise null.
     */
    default @Nullable String durableId() {
        return null;
    }

    /** During {@link Operator#snapshot}, the number of that checkpoint. Numbers rise, and may leave gaps. */
    default long checkpoint() {
        return 0;
    }

    /** Asks for a checkpoint soon, if the job takes any. */
    default void requestCheckpoint() {}

    /** For how long, in all, the job has kept the sources of this step from reading on. */
    default long heldMillis() {
        return 0;
    }
}
