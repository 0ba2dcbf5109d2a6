package dev.mullion.flink.client;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Master;
import dev.mullion.columns.setting.Settings;
import java.time.Duration;
import java.util.List;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.api.common.JobID;
import org.apache.flink.client.deployment.ClusterClientJobClientAdapter;
import org.apache.flink.client.program.rest.RestClusterClient;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.core.execution.JobClient;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.rest.messages.ClusterConfigurationInfoHeaders;
import org.apache.flink.runtime.rest.messages.ClusterOverviewHeaders;
import org.apache.flink.runtime.rest.messages.EmptyMessageParameters;
import org.apache.flink.runtime.rest.messages.EmptyRequestBody;
import org.apache.flink.runtime.rest.messages.JobManagerEnvironmentHeaders;
import org.apache.flink.runtime.rest.messages.MessageHeaders;
import org.apache.flink.runtime.rest.messages.ResponseBody;
import org.apache.flink.runtime.rest.messages.taskmanager.TaskManagersHeaders;
import org.apache.flink.runtime.rest.util.RestMapperUtils;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.ExceptionUtils;

/** A session cluster, reached over its REST address. */
public final class RestCluster implements Cluster {
    private static final Condition INCOMPATIBLE = new Condition("CLUSTER_INCOMPATIBLE", "08004");
    private static final Duration LONGEST_ANSWER = Duration.ofSeconds(15);

    /** Flink describes its JVM as "name - vendor - release/build". */
    private static final Pattern JAVA_RELEASE = Pattern.compile(" - (?:1\\.)?(\\d+)/[^/]*$");

    private final Master.Flink master;
    private final Connection connection;
    private int javaRelease = Integer.MAX_VALUE;
    private boolean isElastic;

    private RestCluster(Master.Flink master, Connection connection) {
        this.master = master;
        this.connection = connection;
    }

    /** Fails at once if nothing answers there, or not the Flink that this runner is built on. */
    public static RestCluster connect(Master.Flink master, Settings settings) {
        Configuration configuration = new Configuration();
        configuration.set(RestOptions.RETRY_MAX_ATTEMPTS, 2);
        configuration.set(RestOptions.RETRY_DELAY, Duration.ofMillis(200));
        configuration.set(RestOptions.CONNECTION_TIMEOUT, Duration.ofSeconds(4));
        configuration.addAll(FlinkOptions.ofConnection(settings));
        configuration.set(RestOptions.ADDRESS, master.host());
        configuration.set(RestOptions.PORT, master.port());
        configuration.set(JobManagerOptions.ADDRESS, master.host());
        RestCluster cluster;
        try (FlinkClasses ignored = new FlinkClasses()) {
            cluster = new RestCluster(master, new Connection(configuration, master.toString()));
        } catch (Exception failure) {
            throw ClusterFailures.unreachable(master.toString(), failure);
        }
        try {
            cluster.introduce();
            return cluster;
        } catch (RuntimeException failure) {
            cluster.close();
            throw failure;
        }
    }

    @Override
    public OptionalInt slots() {
        return isElastic
                ? OptionalInt.empty()
                : OptionalInt.of(ask(ClusterOverviewHeaders.getInstance()).getNumSlotsTotal());
    }

    @Override
    public List<String> taskManagers() {
        return ask(TaskManagersHeaders.getInstance()).getTaskManagerInfos().stream()
                .map(taskManager -> taskManager.getResourceId().toString())
                .toList();
    }

    @Override
    public StreamExecutionEnvironment newEnvironment(Configuration configuration) {
        return new StreamExecutionEnvironment(configuration, RestCluster.class.getClassLoader());
    }

    @Override
    public JobClient submit(StreamExecutionEnvironment environment, String name, Shipment shipment, Duration heartbeat)
            throws Exception {
        shipment.checkRunsOn(javaRelease, this);
        StreamGraph graph = environment.getStreamGraph();
        graph.setJobName(name);
        // Built here, so that the JobManager has no need of the job's classes.
        JobGraph job = graph.getJobGraph(shipment.loader());
        if (heartbeat.isPositive()) {
            job.setInitialClientHeartbeatTimeout(heartbeat.toMillis());
        }
        try (JobJars jars = shipment.pack()) {
            jars.paths().forEach(jar -> job.addJar(new org.apache.flink.core.fs.Path(jar.toUri())));
            // Not interruptible, since the caller could not cancel a job that it does not know.
            connection.submitJob(job).join();
        }
        return new ClusterClientJobClientAdapter<>(() -> connection, job.getJobID(), shipment.loader());
    }

    @Override
    public void close() {
        connection.disconnect();
    }

    @Override
    public String toString() {
        return master.toString();
    }

    private void introduce() {
        String theirs = ask(ClusterOverviewHeaders.getInstance()).getVersion();
        String ours = EnvironmentInformation.getVersion().replaceFirst("(\\d+\\.\\d+).*", "$1");
        if (!theirs.matches(Pattern.quote(ours) + "\\b.*")) {
            throw INCOMPATIBLE.error("%s runs Flink %s, and Mullion needs Flink %s.", master, theirs, ours);
        }
        isElastic = ask(ClusterConfigurationInfoHeaders.getInstance()).stream()
                .anyMatch(entry -> entry.getKey().equals("execution.target")
                        && entry.getValue().matches("(yarn|kubernetes)-.*"));
        Matcher release = JAVA_RELEASE.matcher(RestMapperUtils.getStrictObjectMapper()
                .valueToTree(ask(JobManagerEnvironmentHeaders.getInstance()))
                .at("/jvm/version")
                .asText());
        if (release.find()) {
            javaRelease = Integer.parseInt(release.group(1));
        }
    }

    private <T extends ResponseBody> T ask(MessageHeaders<EmptyRequestBody, T, EmptyMessageParameters> question) {
        try {
            return connection
                    .sendRequest(question, EmptyMessageParameters.getInstance(), EmptyRequestBody.getInstance())
                    .get(LONGEST_ANSWER.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            throw ClusterFailures.interrupted();
        } catch (ExecutionException | TimeoutException failure) {
            throw ClusterFailures.unreachable(toString(), failure);
        }
    }

    /** Flink's job client closes its connection after each request, and opening one starts several threads. */
    private static final class Connection extends RestClusterClient<String> {
        Connection(Configuration configuration, String name) throws Exception {
            super(configuration, name);
        }

        @Override
        public CompletableFuture<JobResult> requestJobResult(JobID job) {
            return super.requestJobResult(job)
                    .exceptionallyCompose(
                            failure -> (ExceptionUtils.findThrowable(failure, ClassNotFoundException.class)
                                                    .isPresent()
                                            ? FailureCause.of(job, this)
                                            : CompletableFuture.completedFuture(failure))
                                    .thenCompose(CompletableFuture::failedFuture));
        }

        @Override
        public void close() {}

        void disconnect() {
            super.close();
        }
    }
}
