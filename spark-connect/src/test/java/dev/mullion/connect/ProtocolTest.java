package dev.mullion.connect;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableList;
import com.google.protobuf.ByteString;
import dev.mullion.python.arrow.ArrowStream;
import java.util.List;
import java.util.UUID;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.InterruptRequest;
import org.apache.spark.connect.proto.ReattachExecuteRequest;
import org.apache.spark.connect.proto.ReleaseExecuteRequest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the comments in the protocol's own files promise. */
@Timeout(60)
class ProtocolTest extends WithServer {
    private final String operation = UUID.randomUUID().toString();

    private ExecutePlanRequest.Builder query(String sql) {
        return client.request(Client.sql(sql)).setOperationId(operation);
    }

    private ExecutePlanResponse reattach() {
        return client.stub
                .reattachExecute(ReattachExecuteRequest.newBuilder()
                        .setSessionId(client.id)
                        .setOperationId(operation)
                        .build())
                .next();
    }

    @Test
    void anOperationRunsOnce() {
        assertThat(client.run(query("SELECT 1"))).containsExactly(1);
        assertThat(Client.failure(this::reattach)).hasMessageContainingAll("OPERATION_ABANDONED", "has succeeded");
        assertThat(Client.condition(() -> client.run(query("SELECT 1"))))
                .isEqualTo("INVALID_HANDLE.OPERATION_ALREADY_EXISTS");
    }

    @Test
    void aClientIsAskedToSendAgainOnlyWhatNoServerCanHaveRun() {
        assertThat(Client.condition(this::reattach)).isEqualTo("INVALID_HANDLE.SESSION_CHANGED");
        assertThat(client.run("SELECT 1")).containsExactly(1);
        assertThat(Client.condition(this::reattach)).isEqualTo("INVALID_HANDLE.OPERATION_NOT_FOUND");
    }

    private ExecutePlanRequest.Builder noop(String sql) {
        return client.command(command ->
                        command.getWriteOperationBuilder().setSource("noop").setInput(Client.sql(sql)))
                .setOperationId(operation);
    }

    @Test
    void aClientThatComesBackLearnsThatItsWriteIsDone() {
        assertThat(client.run(noop("SELECT 1"))).isEmpty();
        assertThat(reattach().hasResultComplete()).isTrue();
    }

    @Test
    void aClientThatComesBackLearnsThatItsWriteHasFailed() {
        assertThat(Client.condition(() -> client.run(noop("SELECT 1 / id FROM range(3)"))))
                .isEqualTo("DIVIDE_BY_ZERO");
        assertThat(Client.failure(this::reattach)).hasMessageContainingAll("OPERATION_ABANDONED", "was stopped");
    }

    @Test
    void releasingAnOperationWaitsForItsEndAndNamesIt() {
        ReleaseExecuteRequest.Builder release =
                ReleaseExecuteRequest.newBuilder().setSessionId(client.id).setOperationId(operation);
        release.getReleaseAllBuilder().clear();
        assertThat(client.stub.releaseExecute(release.build()).hasOperationId()).isFalse();
        assertThat(client.stub
                        .executePlan(
                                query("SELECT * FROM range(1000000000000000)").build())
                        .hasNext())
                .isTrue();
        assertThat(client.stub.releaseExecute(release.build()).getOperationId()).isEqualTo(operation);
        assertThat(session.progress()).isEmpty();
    }

    @Test
    void refusesMalformedIdsTagsAndInterrupts() {
        assertThat(Client.condition(() -> client.run(query("SELECT 1").setOperationId("first"))))
                .isEqualTo("INVALID_HANDLE.FORMAT");
        assertThat(Client.failure(() -> client.run(query("SELECT 1").addTags("a,b"))))
                .hasMessageContaining("comma");
        InterruptRequest withoutTag = InterruptRequest.newBuilder()
                .setSessionId(client.id)
                .setInterruptType(InterruptRequest.InterruptType.INTERRUPT_TYPE_TAG)
                .build();
        assertThat(Client.condition(() -> client.stub.interrupt(withoutTag))).isEqualTo("INVALID_PLAN_INPUT");
    }

    @Test
    void aQueryIsHandedBackWhateverTheClientCallsItself() {
        ExecutePlanRequest request = client.command(
                        command -> command.getSqlCommandBuilder().setInput(Client.sql("SELECT 1")))
                .setClientType("spark/4.1.2 python/3.12")
                .build();
        assertThat(client.stub.executePlan(request).next().getSqlCommandResult().getRelation())
                .isEqualTo(Client.sql("SELECT 1"));
    }

    @Test
    void aBatchComesInChunksOfThePreferredSize() {
        ExecutePlanRequest.Builder request = query("SELECT * FROM range(300)");
        request.addRequestOptionsBuilder()
                .getResultChunkingOptionsBuilder()
                .setAllowArrowBatchChunking(true)
                .setPreferredArrowChunkSize(1024);
        List<ExecutePlanResponse.ArrowBatch> chunks =
                ImmutableList.copyOf(client.stub.executePlan(request.build())).stream()
                        .filter(ExecutePlanResponse::hasArrowBatch)
                        .map(ExecutePlanResponse::getArrowBatch)
                        .toList();
        assertThat(chunks)
                .extracting(chunk -> chunk.getChunkIndex() + " of " + chunk.getNumChunksInBatch())
                .containsExactly("0 of 3", "1 of 3", "2 of 3");
        ByteString whole = ByteString.copyFrom(
                chunks.stream().map(ExecutePlanResponse.ArrowBatch::getData).toList());
        assertThat(ArrowStream.read(whole.asReadOnlyByteBuffer())
                        .batches()
                        .getFirst()
                        .size())
                .isEqualTo(300);
    }
}
