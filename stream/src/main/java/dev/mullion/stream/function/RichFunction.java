package dev.mullion.stream.function;

/** A function that is opened before its first element and closed when the job ends, however it ends. */
public interface RichFunction extends Function {
    void open(OpenContext context) throws Exception;

    void close() throws Exception;

    RuntimeContext getRuntimeContext();

    void setRuntimeContext(RuntimeContext context);
}
