package dev.mullion.connect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.google.common.collect.ImmutableList;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.rpc.ErrorInfo;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.python.arrow.ArrowStream;
import io.grpc.ChannelCredentials;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.StatusProto;
import io.grpc.stub.MetadataUtils;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.ReleaseSessionRequest;
import org.apache.spark.connect.proto.SQL;
import org.apache.spark.connect.proto.SparkConnectServiceGrpc;
import org.assertj.core.api.ThrowableAssert;

/** One session of a real gRPC client. */
final class Client implements AutoCloseable {
    final String id = UUID.randomUUID().toString();
    final ManagedChannel channel;
    final SparkConnectServiceGrpc.SparkConnectServiceBlockingStub stub;

    Client(ConnectServer server) {
        this(server, InsecureChannelCredentials.create(), null);
    }

    Client(ConnectServer server, ChannelCredentials credentials, String token) {
        channel = Grpc.newChannelBuilderForAddress("127.0.0.1", server.port(), credentials)
                .build();
        Metadata headers = new Metadata();
        if (token != null) {
            headers.put(Metadata.Key.of("authorization", Metadata.ASCII_STRING_MARSHALLER), "Bearer " + token);
        }
        stub = SparkConnectServiceGrpc.newBlockingStub(channel)
                .withMaxInboundMessageSize(128 << 20)
                .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers));
    }

    static Relation sql(String text) {
        return Relation.newBuilder().setSql(SQL.newBuilder().setQuery(text)).build();
    }

    ExecutePlanRequest.Builder request(Relation relation) {
        return ExecutePlanRequest.newBuilder()
                .setSessionId(id)
                .setPlan(Plan.newBuilder().setRoot(relation));
    }

    ExecutePlanRequest.Builder command(Consumer<Command.Builder> setUp) {
        ExecutePlanRequest.Builder request = ExecutePlanRequest.newBuilder().setSessionId(id);
        setUp.accept(request.getPlanBuilder().getCommandBuilder());
        return request;
    }

    /** Runs a command, and gives its first message. */
    @CanIgnoreReturnValue
    ExecutePlanResponse send(Consumer<Command.Builder> setUp) {
        return ImmutableList.copyOf(stub.executePlan(command(setUp).build())).getFirst();
    }

    void release() {
        ReleaseSessionRequest release =
                ReleaseSessionRequest.newBuilder().setSessionId(id).build();
        assertThat(stub.releaseSession(release).getSessionId()).isEqualTo(id);
    }

    /** The first column's values. */
    List<Object> run(ExecutePlanRequest.Builder request) {
        List<Object> values = new ArrayList<>();
        stub.executePlan(request.build()).forEachRemaining(response -> {
            if (response.hasArrowBatch()) {
                ArrowStream.Contents rows =
                        ArrowStream.read(response.getArrowBatch().getData().asReadOnlyByteBuffer());
                for (Batch batch : rows.batches()) {
                    for (int row = 0; row < batch.size(); row++) {
                        values.add(Values.get(
                                batch.column(0), row, rows.schema().types().getFirst()));
                    }
                }
            }
        });
        return values;
    }

    List<Object> run(String sql) {
        return run(request(sql(sql)));
    }

    static StatusRuntimeException failure(ThrowableAssert.ThrowingCallable call) {
        return catchThrowableOfType(StatusRuntimeException.class, call);
    }

    static Map<String, String> details(ThrowableAssert.ThrowingCallable call) {
        try {
            return StatusProto.fromThrowable(failure(call))
                    .getDetails(0)
                    .unpack(ErrorInfo.class)
                    .getMetadataMap();
        } catch (InvalidProtocolBufferException e) {
            throw new AssertionError(e);
        }
    }

    static String condition(ThrowableAssert.ThrowingCallable call) {
        return details(call).get("errorClass");
    }

    @Override
    public void close() {
        channel.shutdownNow();
    }
}
