package dev.mullion.connect;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.FetchErrorDetailsRequest;
import org.apache.spark.connect.proto.InterruptRequest;
import org.apache.spark.connect.proto.Limit;
import org.apache.spark.connect.proto.Relation;
import org.apache.spark.connect.proto.SetOperation;
import org.apache.spark.connect.proto.WriteOperation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ExecutionTest extends WithServer {
    @Test
    void aLargeResultComesInOrder() {
        assertThat(client.run("SELECT * FROM range(600000)"))
                .isEqualTo(LongStream.range(0, 600_000).boxed().toList());
        assertThat(client.run("SELECT * FROM range(0)")).isEmpty();
    }

    @Test
    void sessionsAreAnsiAndIsolated() {
        assertThat(Client.details(() -> client.run("SELECT to_date('x')")))
                .containsEntry("errorClass", "CAST_INVALID_INPUT")
                .containsEntry("classes", "[\"java.time.DateTimeException\"]");
        assertThat(client.run("CREATE TEMP VIEW mine AS SELECT 1")).isEmpty();
        try (Client other = new Client(server)) {
            assertThat(Client.condition(() -> other.run("TABLE mine"))).isEqualTo("TABLE_OR_VIEW_NOT_FOUND");
        }
        assertThat(client.run("TABLE mine")).containsExactly(1);
    }

    @Test
    void aSessionOfAnEarlierServerIsRefused() {
        ExecutePlanRequest.Builder request =
                client.request(Client.sql("SELECT 1")).setClientObservedServerSideSessionId("earlier");
        assertThat(Client.condition(() -> client.run(request))).isEqualTo("INVALID_HANDLE.SESSION_CHANGED");
    }

    @Test
    @Timeout(60)
    void anInterruptEndsAQueryThatWaitsForItsReader() {
        Iterator<ExecutePlanResponse> rows = endlessRows();
        InterruptRequest interrupt = InterruptRequest.newBuilder()
                .setSessionId(client.id)
                .setInterruptType(InterruptRequest.InterruptType.INTERRUPT_TYPE_TAG)
                .setOperationTag("long")
                .build();
        assertThat(client.stub.interrupt(interrupt).getInterruptedIdsList()).hasSize(1);
        assertThat(Client.condition(() -> rows.forEachRemaining(unread -> {}))).isEqualTo("OPERATION_CANCELED");
        assertThat(client.run("SELECT 1")).containsExactly(1);
    }

    @Test
    @Timeout(60)
    void aQueryEndsWhenItsClientIsGone() throws InterruptedException {
        assertThat(endlessRows().hasNext()).isTrue();
        assertThat(session.progress()).hasSize(1);
        client.close();
        while (!session.progress().isEmpty()) {
            Thread.sleep(10);
        }
    }

    private Iterator<ExecutePlanResponse> endlessRows() {
        Iterator<ExecutePlanResponse> rows =
                client.stub.executePlan(client.request(Client.sql("SELECT * FROM range(1000000000000000)"))
                        .addTags("long")
                        .build());
        assertThat(rows.next().hasSchema()).isTrue();
        return rows;
    }

    @Test
    void aLongMessageCanBeFetched() {
        String errorId = Client.details(() -> client.run("SELECT raise_error(repeat('é', 20000) || 'the end')"))
                .get("errorId");
        FetchErrorDetailsRequest fetch = FetchErrorDetailsRequest.newBuilder()
                .setSessionId(client.id)
                .setErrorId(errorId)
                .build();
        assertThat(client.stub.fetchErrorDetails(fetch).getErrors(0).getMessage())
                .contains("the end");
    }

    @Test
    void takesADeepPlan() {
        Relation plan = Client.sql("SELECT 7");
        for (int step = 1; step <= 300; step++) {
            Relation.Builder next = Relation.newBuilder()
                    .setLimit(Limit.newBuilder().setInput(plan).setLimit(5));
            next.getCommonBuilder().setPlanId(step);
            plan = next.build();
        }
        assertThat(client.run(client.request(plan))).containsExactly(7);
    }

    @Test
    void twoPlansWithOneIdAreToldApart() {
        for (int value = 1; value <= 2; value++) {
            Relation.Builder plan = Client.sql("SELECT " + value).toBuilder();
            plan.getCommonBuilder().setPlanId(1);
            assertThat(client.run(client.request(plan.build()))).containsExactly(value);
        }
    }

    @Test
    void releasingASessionFreesItsPersistedRows() {
        Relation.Builder plan = Client.sql("SELECT * FROM range(100000)").toBuilder();
        plan.getCommonBuilder().setPlanId(1);
        AnalyzePlanRequest.Builder persist = AnalyzePlanRequest.newBuilder().setSessionId(client.id);
        persist.getPersistBuilder().setRelation(plan);
        assertThat(client.stub.analyzePlan(persist.build()).hasPersist()).isTrue();
        var unused = session.memoryUsage();
        assertThat(client.run(client.request(plan.build()))).hasSize(100_000);
        assertThat(session.memoryUsage().reservedBytes()).isGreaterThan(unused.reservedBytes());
        client.release();
        assertThat(session.memoryUsage().reservedBytes()).isZero();
    }

    @Test
    void releasingASessionFreesItsCachedViews() {
        assertThat(client.run("CACHE TABLE numbers AS SELECT * FROM range(100000)"))
                .isEmpty();
        assertThat(session.memoryUsage().reservedBytes()).isPositive();
        client.release();
        assertThat(session.memoryUsage().reservedBytes()).isZero();
    }

    @Test
    void aCachedGlobalViewOutlivesItsSession() {
        assertThat(client.run("CREATE GLOBAL TEMP VIEW seven AS SELECT 7")).isEmpty();
        assertThat(client.run("CACHE TABLE global_temp.seven")).isEmpty();
        client.release();
        try (Client other = new Client(server)) {
            assertThat(other.run("CREATE TEMP VIEW mine AS TABLE global_temp.seven"))
                    .isEmpty();
            assertThat(other.run("TABLE mine")).containsExactly(7);
        }
        assertThat(session.catalog().isCached("global_temp.seven")).isTrue();
    }

    @Test
    void aDataFrameSeesTheGlobalViewThatAnotherSessionHasReplaced() {
        Relation.Builder plan = Client.sql("TABLE global_temp.latest").toBuilder();
        plan.getCommonBuilder().setPlanId(1);
        try (Client other = new Client(server)) {
            for (int value = 1; value <= 2; value++) {
                assertThat(other.run("CREATE OR REPLACE GLOBAL TEMP VIEW latest AS SELECT " + value))
                        .isEmpty();
                assertThat(client.run(client.request(plan.build()))).containsExactly(value);
            }
        }
    }

    @Test
    void aCommandLeavesTheDataFrameThatItNamesPersisted() {
        Relation.Builder rows = Client.sql("SELECT 7").toBuilder();
        rows.getCommonBuilder().setPlanId(1);
        AnalyzePlanRequest.Builder call = AnalyzePlanRequest.newBuilder().setSessionId(client.id);
        call.getPersistBuilder().setRelation(rows);
        assertThat(client.stub.analyzePlan(call.build()).hasPersist()).isTrue();
        Relation.Builder command = Relation.newBuilder();
        command.getWithRelationsBuilder()
                .setRoot(Client.sql("DESCRIBE QUERY SELECT * FROM named"))
                .addReferencesBuilder()
                .getSubqueryAliasBuilder()
                .setInput(rows)
                .setAlias("named");
        assertThat(client.run(client.request(command.build()))).containsExactly("7");
        call.getGetStorageLevelBuilder().setRelation(rows);
        assertThat(client.stub
                        .analyzePlan(call.build())
                        .getGetStorageLevel()
                        .getStorageLevel()
                        .getUseMemory())
                .isTrue();
    }

    @Test
    void droppingAColumnOfAnotherDataFrameIsRefusedAsInSpark() {
        Relation.Builder plan = Relation.newBuilder();
        plan.getDropBuilder()
                .setInput(Client.sql("SELECT 7 AS id, 8"))
                .addColumnsBuilder()
                .getUnresolvedAttributeBuilder()
                .setUnparsedIdentifier("id")
                .setPlanId(5);
        assertThat(Client.condition(() -> client.run(client.request(plan.build()))))
                .isEqualTo("CANNOT_RESOLVE_DATAFRAME_COLUMN");
    }

    @Test
    void twoStepsOfAPlanWithOneIdAreToldApart() {
        Relation.Builder union = Relation.newBuilder();
        SetOperation.Builder both = union.getSetOpBuilder()
                .setSetOpType(SetOperation.SetOpType.SET_OP_TYPE_UNION)
                .setIsAll(true)
                .setLeftInput(Client.sql("SELECT 1"))
                .setRightInput(Client.sql("SELECT 2"));
        both.getLeftInputBuilder().getCommonBuilder().setPlanId(1);
        both.getRightInputBuilder().getCommonBuilder().setPlanId(1);
        assertThat(client.run(client.request(union.build()))).containsExactlyInAnyOrder(1, 2);
    }

    @Test
    void aWriteObservesTheRowsThatItReads(@TempDir Path folder) {
        String path = folder.resolve("numbers").toString();
        session.range(3).write().parquet(path);
        ExecutePlanRequest.Builder request = ExecutePlanRequest.newBuilder().setSessionId(client.id);
        var observe = request.getPlanBuilder()
                .getCommandBuilder()
                .getWriteOperationBuilder()
                .setPath(path)
                .setMode(WriteOperation.SaveMode.SAVE_MODE_APPEND)
                .getInputBuilder()
                .getCollectMetricsBuilder();
        observe.getInputBuilder().getReadBuilder().getDataSourceBuilder().addPaths(path);
        observe.addMetricsBuilder().getExpressionStringBuilder().setExpression("count(*)");
        List<Long> counts = new ArrayList<>();
        client.stub
                .executePlan(request.build())
                .forEachRemaining(response -> response.getObservedMetricsList()
                        .forEach(metrics -> counts.add(metrics.getValues(0).getLong())));
        assertThat(counts).containsExactly(3L);
        assertThat(session.read().parquet(path).count()).isEqualTo(6);
    }
}
