package dev.mullion.flink.client;

import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** A Flink cluster that takes jobs. Its text is a name for messages. */
public sealed interface Cluster extends AutoCloseable permits RestCluster, ProgramCluster {
    /** The slots that there are, or empty if the cluster starts more as jobs need them, or does not say. */
    OptionalInt slots();

    /** The ids of those that there are, as far as the cluster says. */
    List<String> taskManagers();

    /** An environment in which to declare a job. */
    StreamExecutionEnvironment newEnvironment(Configuration configuration);

    /**
     * Starts the environment's job.
     *
     * @param heartbeat for how long the cluster waits to hear from this process before it cancels the job; zero for ever
     */
    JobClient submit(StreamExecutionEnvironment environment, String name, Shipment shipment, Duration heartbeat)
            throws Exception;

    @Override
    void close();
}
