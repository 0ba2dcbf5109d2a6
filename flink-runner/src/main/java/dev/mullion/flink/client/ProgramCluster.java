package dev.mullion.flink.client;

import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import org.apache.flink.client.program.StreamContextEnvironment;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The cluster of {@code flink run}, or of Flink's application mode. Flink ships the program's jar itself. */
public final class ProgramCluster implements Cluster {
    public static boolean exists() {
        return StreamExecutionEnvironment.getExecutionEnvironment() instanceof StreamContextEnvironment;
    }

    @Override
    public OptionalInt slots() {
        return OptionalInt.empty();
    }

    @Override
    public List<String> taskManagers() {
        return List.of();
    }

    @Override
    public StreamExecutionEnvironment newEnvironment(Configuration configuration) {
        return StreamExecutionEnvironment.getExecutionEnvironment(configuration);
    }

    @Override
    public JobClient submit(StreamExecutionEnvironment environment, String name, Shipment shipment, Duration heartbeat)
            throws Exception {
        return environment.executeAsync(name);
    }

    @Override
    public void close() {}

    @Override
    public String toString() {
        return "this program's Flink cluster";
    }
}
