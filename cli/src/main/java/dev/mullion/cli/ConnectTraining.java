package dev.mullion.cli;

import com.google.protobuf.TextFormat;
import dev.mullion.Session;
import dev.mullion.connect.ConnectServer;
import dev.mullion.connect.ServerOptions;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.StatusRuntimeException;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.ConfigRequest;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.ReleaseExecuteRequest;
import org.apache.spark.connect.proto.ReleaseSessionRequest;
import org.apache.spark.connect.proto.SparkConnectServiceGrpc;
import org.apache.spark.connect.proto.SparkConnectServiceGrpc.SparkConnectServiceBlockingStub;

/** Adds to {@link Training} the calls of a PySpark client, which need no Python that way. */
public final class ConnectTraining {
    private static final String SESSION = UUID.randomUUID().toString();

    private static final int SMALL_QUERIES = 1000;

    private ConnectTraining() {}

    public static void main(String[] arguments) throws IOException {
        call(Training.FOLDER.resolve("plans.txt"));
        Path job = Files.createFile(Path.of(arguments[0], "job.py"));
        Main.run(Training.SILENT, "submit", "--conf", "spark.pyspark.driver.python=true", job.toString());
        Training.main(arguments);
    }

    private static void call(Path plans) throws IOException {
        String token = UUID.randomUUID().toString();
        Metadata headers = new Metadata();
        headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + token);
        ServerOptions options = ServerOptions.onLoopback(0, token);
        try (Session session = Session.builder().create();
                ConnectServer server = ConnectServer.start(session, options)) {
            ManagedChannel channel = Grpc.newChannelBuilderForAddress(
                            options.address().getHostAddress(), server.port(), InsecureChannelCredentials.create())
                    .intercept(MetadataUtils.newAttachHeadersInterceptor(headers))
                    .proxyDetector(address -> null)
                    .build();
            try {
                call(SparkConnectServiceGrpc.newBlockingStub(channel), Files.readAllLines(plans));
            } finally {
                channel.shutdownNow();
            }
        }
    }

    private static void call(SparkConnectServiceBlockingStub server, List<String> lines) throws IOException {
        for (String operation : List.of(
                "get { keys: 'spark.sql.session.timeZone' }",
                "set { silent: true pairs { key: 'spark.app.name' value: 'training' } }",
                "get_with_default { pairs { key: 'absent' value: 'true' } }")) {
            server.config(ConfigRequest.newBuilder()
                    .setSessionId(SESSION)
                    .setOperation(TextFormat.parse(operation, ConfigRequest.Operation.class))
                    .build());
        }
        for (String line : lines.stream().filter(line -> !line.startsWith("#")).toList()) {
            try {
                run(server, TextFormat.parse(line, Plan.class));
            } catch (StatusRuntimeException refused) {
                System.err.println(refused.getMessage());
            }
        }
        // A client makes several calls for even the least query. Repeating them has their code compiled.
        for (int i = 0; i < SMALL_QUERIES; i++) {
            Plan.Builder command = Plan.newBuilder();
            Relation.Builder query =
                    command.getCommandBuilder().getSqlCommandBuilder().getInputBuilder();
            query.getSqlBuilder().setQuery("SELECT " + i);
            execute(server, command.build());
            execute(server, Plan.newBuilder().setRoot(query).build());
        }
        server.releaseSession(
                ReleaseSessionRequest.newBuilder().setSessionId(SESSION).build());
    }

    private static void run(SparkConnectServiceBlockingStub server, Plan plan) {
        if (plan.hasRoot()) {
            AnalyzePlanRequest.Builder schema = AnalyzePlanRequest.newBuilder().setSessionId(SESSION);
            schema.getSchemaBuilder().setPlan(plan);
            server.analyzePlan(schema.build());
        }
        for (ExecutePlanResponse response : execute(server, plan)) {
            if (response.hasArrowBatch()) {
                // As createDataFrame sends rows.
                Plan.Builder rows = Plan.newBuilder();
                rows.getRootBuilder()
                        .getLocalRelationBuilder()
                        .setData(response.getArrowBatch().getData());
                execute(server, rows.build());
            }
        }
    }

    private static List<ExecutePlanResponse> execute(SparkConnectServiceBlockingStub server, Plan plan) {
        String operation = UUID.randomUUID().toString();
        ExecutePlanRequest.Builder request = ExecutePlanRequest.newBuilder()
                .setSessionId(SESSION)
                .setOperationId(operation)
                .setPlan(plan);
        request.addRequestOptionsBuilder().getReattachOptionsBuilder().setReattachable(true);
        List<ExecutePlanResponse> responses = new ArrayList<>();
        server.executePlan(request.build()).forEachRemaining(responses::add);
        server.releaseExecute(ReleaseExecuteRequest.newBuilder()
                .setSessionId(SESSION)
                .setOperationId(operation)
                .setReleaseAll(ReleaseExecuteRequest.ReleaseAll.getDefaultInstance())
                .build());
        return responses;
    }
}
