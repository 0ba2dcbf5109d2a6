package dev.mullion.flink.client;

/** While it is open, the thread finds Flink's classes, which a plugin's folder hides from the rest of the program. */
final class FlinkClasses implements AutoCloseable {
    private final ClassLoader before = Thread.currentThread().getContextClassLoader();

    FlinkClasses() {
        Thread.currentThread().setContextClassLoader(FlinkClasses.class.getClassLoader());
    }

    @Override
    public void close() {
        Thread.currentThread().setContextClassLoader(before);
    }
}
