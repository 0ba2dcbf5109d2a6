package dev.mullion.stream.runtime.source;

import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.stream.function.CheckpointedFunction;
import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.function.TaskInfo;
import dev.mullion.stream.runtime.FunctionLife;
import dev.mullion.stream.runtime.StepContext;
import dev.mullion.stream.runtime.object.ProgramClasses;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Runs a source that pushes its elements one at a time. */
public record FunctionSource<T>(String name, SourceFunction<T> function) implements StreamSource {
    /** Makes a function that leaves out as many elements as earlier runs have given. */
    public interface Resuming<T> extends Serializable {
        SourceFunction<T> from(long given);
    }

    public static <T> StreamSource resuming(String name, Resuming<T> functions) {
        return output ->
                new FunctionSource<>(name, functions.from(output.resume().rows())).run(output);
    }

    @Override
    public void run(SourceOutput output) {
        FunctionLife life = new FunctionLife(new TaskInfo(name, 0, 1));
        life.add(function);
        if (function instanceof CheckpointedFunction) {
            List<Batch> state = output.resume().state();
            CheckpointErrors.whileRestoring(
                    "of this job",
                    "it does not hold the state of the source " + name,
                    () -> state.forEach(row -> life.restore(row, ProgramClasses.of(function))));
        }
        AtomicBoolean isRunning = new AtomicBoolean(true);
        output.onStop(() -> {
            if (isRunning.get()) {
                function.cancel();
            }
        });
        try (Handover<T> handover = new Handover<>(output);
                life) {
            life.open(null);
            if (output.isCheckpointed() && life.followsCheckpoints()) {
                CheckpointedContext<T> context = new CheckpointedContext<>(handover, life);
                output.haltForCheckpoints(context);
                context.run(function);
            } else {
                function.run(handover);
            }
            isRunning.set(false);
        } catch (Exception e) {
            throw StepContext.failure(name, e);
        }
    }
}
