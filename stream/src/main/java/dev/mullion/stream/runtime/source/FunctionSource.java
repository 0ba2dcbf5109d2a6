package dev.mullion.stream.runtime.source;

import dev.mullion.engine.source.SourceOutput;
import dev.mullion.engine.source.StreamSource;
import dev.mullion.stream.function.RichFunction;
import dev.mullion.stream.function.SourceFunction;
import dev.mullion.stream.function.TaskInfo;
import dev.mullion.stream.runtime.FunctionContext;
import dev.mullion.stream.runtime.StepContext;
import java.io.Serializable;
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
        AtomicBoolean isRunning = new AtomicBoolean(true);
        output.onStop(() -> {
            if (isRunning.get()) {
                function.cancel();
            }
        });
        try (Handover<T> handover = new Handover<>(output);
                AutoCloseable closing = this::close) {
            if (function instanceof RichFunction rich) {
                FunctionContext.open(rich, new TaskInfo(name, 0, 1), null);
            }
            function.run(handover);
            isRunning.set(false);
        } catch (Exception e) {
            throw StepContext.failure(name, e);
        }
    }

    private void close() throws Exception {
        if (function instanceof RichFunction rich) {
            rich.close();
        }
    }
}
