package dev.mullion.connect;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.StreamingQueryInstanceId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What a session lets go of, and what it must keep. */
@Timeout(60)
class FreeingTest extends WithServer {
    private Relation checkpoint(Relation input, boolean eager) {
        return Relation.newBuilder()
                .setCachedRemoteRelation(client.send(command -> command.getCheckpointCommandBuilder()
                                .setRelation(input)
                                .setEager(eager))
                        .getCheckpointCommandResult()
                        .getRelation())
                .build();
    }

    private Relation numbers() {
        Relation numbers = checkpoint(Client.sql("SELECT * FROM range(3)"), true);
        assertThat(heldBytes()).isPositive();
        return numbers;
    }

    private void remove(Relation checkpoint) {
        client.send(command -> command.getRemoveCachedRemoteRelationCommandBuilder()
                .setRelation(checkpoint.getCachedRemoteRelation()));
    }

    private void viewOfNumbers(boolean isGlobal) {
        Relation numbers = numbers();
        client.send(command -> command.getCreateDataframeViewBuilder()
                .setInput(numbers)
                .setName("v")
                .setIsGlobal(isGlobal));
        remove(numbers);
    }

    private long heldBytes() {
        return session.memoryUsage().reservedBytes();
    }

    @Test
    void aCheckpointIsFreedWhenTheClientLetsGoOfIt() {
        remove(numbers());
        assertThat(heldBytes()).isZero();
    }

    @Test
    void aViewKeepsItsCheckpointUntilTheSessionEnds() {
        viewOfNumbers(false);
        assertThat(client.run("TABLE v")).containsExactly(0L, 1L, 2L);
        client.release();
        assertThat(heldBytes()).isZero();
    }

    @Test
    void aLazyCheckpointKeepsTheOneThatItReads() {
        Relation numbers = numbers();
        Relation lazy = checkpoint(numbers, false);
        remove(numbers);
        assertThat(client.run(client.request(lazy))).containsExactly(0L, 1L, 2L);
    }

    @Test
    void aGlobalViewKeepsItsCheckpointUntilItIsDropped() throws InterruptedException {
        viewOfNumbers(true);
        client.release();
        assertThat(session.table("global_temp.v").count()).isEqualTo(3);
        session.catalog().dropGlobalTempView("v");
        while (heldBytes() > 0) {
            System.gc();
            Thread.sleep(10);
        }
    }

    @Test
    void aStreamThatHasEndedIsLetGoAndStillAnswers() throws InterruptedException {
        Relation.Builder rate = Relation.newBuilder();
        rate.getReadBuilder().setIsStreaming(true).getDataSourceBuilder().setFormat("rate");
        StreamingQueryInstanceId id = client.send(command -> command.getWriteStreamOperationStartBuilder()
                        .setInput(rate)
                        .setFormat("noop"))
                .getWriteStreamOperationStartResult()
                .getQueryId();
        var running = new WeakReference<>(
                server.sessions.open("", client.id, "").queries().get(id.getRunId()));
        client.send(command ->
                command.getStreamingQueryCommandBuilder().setQueryId(id).setStop(true));
        while (!running.refersTo(null)) {
            System.gc();
            Thread.sleep(10);
        }
        assertThat(client.send(command -> command.getStreamingQueryCommandBuilder()
                                .setQueryId(id)
                                .setStatus(true))
                        .getStreamingQueryCommandResult()
                        .getStatus()
                        .getStatusMessage())
                .isEqualTo("Stopped");
    }
}
