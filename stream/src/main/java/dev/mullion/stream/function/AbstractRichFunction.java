package dev.mullion.stream.function;

import org.jspecify.annotations.Nullable;

/** A rich function that keeps its context, and has nothing to open or close. */
public abstract class AbstractRichFunction implements RichFunction {
    private static final long serialVersionUID = 1;

    private transient @Nullable RuntimeContext runtimeContext;

    @Override
    public void open(OpenContext context) throws Exception {}

    @Override
    public void close() throws Exception {}

    @Override
    public RuntimeContext getRuntimeContext() {
        if (runtimeContext == null) {
            throw new IllegalStateException("A function has its runtime context from open() on.");
        }
        return runtimeContext;
    }

    @Override
    public void setRuntimeContext(RuntimeContext context) {
        runtimeContext = context;
    }
}
