package dev.mullion.connect.request;

import com.google.protobuf.ByteString;
import dev.mullion.DataFrame;
import dev.mullion.FrontEnd;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.connect.plan.Relations;
import dev.mullion.connect.plan.SqlStatement;
import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.session.Step;
import dev.mullion.connect.udf.PythonFunctions;
import dev.mullion.connect.value.Literals;
import dev.mullion.connect.value.Refusals;
import dev.mullion.connect.value.ResultBatches;
import dev.mullion.python.arrow.ArrowStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.connect.proto.CheckpointCommand;
import org.apache.spark.connect.proto.Command;
import org.apache.spark.connect.proto.CreateDataFrameViewCommand;
import org.apache.spark.connect.proto.ExecutePlanRequest;
import org.apache.spark.connect.proto.ExecutePlanResponse;
import org.apache.spark.connect.proto.Plan;
import org.apache.spark.connect.proto.Relation;

/** Runs one plan, which is a query or a command, and sends its answers. */
public final class Execution {
    private final ClientSession client;
    private final Relations relations;
    private final Consumer<ExecutePlanResponse.Builder> output;

    public Execution(ClientSession client, Consumer<ExecutePlanResponse.Builder> output) {
        this.client = client;
        this.output = output;
        relations = new Relations(client);
    }

    public void run(ExecutePlanRequest call) {
        Plan plan = call.getPlan();
        switch (plan.getOpTypeCase()) {
            case ROOT -> query(relations.step(plan.getRoot()), ResultBatches.chunkBytes(call));
            case COMMAND -> command(plan.getCommand());
            case COMPRESSED_OPERATION, OPTYPE_NOT_SET -> throw Refusals.unsupported("plan", plan.getOpTypeCase());
        }
    }

    private void query(Step step, int chunkBytes) {
        // The schema shares the first batch's message, since the client answers each message with a call of its own.
        ResultBatches batches = new ResultBatches(step.frame().schema(), chunkBytes, batch -> {
            ExecutePlanResponse.Builder response =
                    ExecutePlanResponse.newBuilder().setArrowBatch(batch);
            boolean isFirst = batch.getStartOffset() == 0 && batch.getChunkIndex() == 0;
            output.accept(isFirst ? response.setSchema(Analysis.schema(step)) : response);
        });
        FrontEnd.collect(step.frame(), batches::add);
        batches.finish();
        observed(step).forEach(output);
    }

    private static List<ExecutePlanResponse.Builder> observed(Step step) {
        List<ExecutePlanResponse.Builder> responses = new ArrayList<>();
        for (Step.Observation observation : step.observations()) {
            ExecutePlanResponse.ObservedMetrics.Builder metrics = ExecutePlanResponse.ObservedMetrics.newBuilder()
                    .setName(observation.name())
                    .setPlanId(observation.planId());
            List<Field> fields = observation.metrics().schema().fields();
            FrontEnd.collect(observation.metrics(), row -> {
                for (int i = 0; i < fields.size(); i++) {
                    Field field = fields.get(i);
                    metrics.addKeys(field.name())
                            .addValues(Literals.write(Values.get(row.column(i), 0, field.type()), field.type()));
                }
            });
            responses.add(ExecutePlanResponse.newBuilder().addObservedMetrics(metrics));
        }
        return responses;
    }

    private void command(Command command) {
        switch (command.getCommandTypeCase()) {
            case SQL_COMMAND -> sql(command.getSqlCommand().getInput());
            case CREATE_DATAFRAME_VIEW -> createView(command.getCreateDataframeView());
            case WRITE_OPERATION ->
                write(command.getWriteOperation().getInput(), rows -> Writes.save(rows, command.getWriteOperation()));
            case WRITE_OPERATION_V2 -> {
                var write = command.getWriteOperationV2();
                Step step = relations.step(write.getInput());
                write(write.getInput(), rows -> Writes.saveTo(rows, write, relations.expressionsOn(step)));
            }
            case REGISTER_FUNCTION -> new PythonFunctions(client).register(command.getRegisterFunction());
            case REGISTER_TABLE_FUNCTION -> new PythonFunctions(client).register(command.getRegisterTableFunction());
            case CHECKPOINT_COMMAND -> checkpoint(command.getCheckpointCommand());
            case REMOVE_CACHED_REMOTE_RELATION_COMMAND -> {
                client.held()
                        .remove(command.getRemoveCachedRemoteRelationCommand()
                                .getRelation()
                                .getRelationId());
                client.steps().forgetNames();
            }
            case WRITE_STREAM_OPERATION_START -> {
                var start = command.getWriteStreamOperationStart();
                output.accept(ExecutePlanResponse.newBuilder()
                        .setWriteStreamOperationStartResult(
                                StreamStart.of(relations.step(start.getInput()).frame(), start, client)));
            }
            case STREAMING_QUERY_COMMAND ->
                output.accept(ExecutePlanResponse.newBuilder()
                        .setStreamingQueryCommandResult(
                                new StreamControl(client).answer(command.getStreamingQueryCommand())));
            case STREAMING_QUERY_MANAGER_COMMAND ->
                output.accept(ExecutePlanResponse.newBuilder()
                        .setStreamingQueryManagerCommandResult(
                                new StreamControl(client).answer(command.getStreamingQueryManagerCommand())));
            case STREAMING_QUERY_LISTENER_BUS_COMMAND ->
                new StreamEvents(
                                client,
                                events -> output.accept(
                                        ExecutePlanResponse.newBuilder().setStreamingQueryListenerEventsResult(events)))
                        .answer(command.getStreamingQueryListenerBusCommand());
            default -> throw Refusals.unsupported("command", command.getCommandTypeCase());
        }
    }

    /** The client builds its later plans on what it is handed: a query itself, or the rows that a command gave. */
    private void sql(Relation statement) {
        SqlStatement sql = new SqlStatement(relations, statement);
        DataFrame frame = sql.frame();
        if (sql.isQuery() && client.held().hasCheckpointOf(statement)) {
            return; // PySpark then goes on with its own query, which keeps it from letting go of those checkpoints.
        }
        ExecutePlanResponse.Builder response = ExecutePlanResponse.newBuilder();
        response.getSqlCommandResultBuilder().setRelation(sql.isQuery() ? statement : rowsOf(frame));
        output.accept(response);
    }

    private static Relation rowsOf(DataFrame frame) {
        List<Batch> batches =
                new ArrayList<>(List.of(Values.noRows(frame.schema().types())));
        FrontEnd.collect(frame, batches::add);
        Relation.Builder rows = Relation.newBuilder();
        rows.getLocalRelationBuilder()
                .setData(ByteString.copyFrom(ArrowStream.write(frame.schema(), Batch.concat(batches))));
        return rows.build();
    }

    private void createView(CreateDataFrameViewCommand view) {
        client.held().keepFor(view);
        Step step = relations.step(view.getInput());
        FrontEnd.state(client.session())
                .createView(view.getName(), view.getIsGlobal(), view.getReplace(), FrontEnd.query(step.frame()));
        if (view.getIsGlobal()) {
            client.steps().forgetSharedNames();
        }
        client.steps().forgetNamesExcept(step);
    }

    private void write(Relation input, Consumer<DataFrame> write) {
        Step step = relations.step(input);
        // The write may change what the step reads.
        List<ExecutePlanResponse.Builder> metrics = observed(step);
        try {
            write.accept(step.frame());
        } finally {
            client.steps().forgetSharedNames();
        }
        metrics.forEach(output);
    }

    private void checkpoint(CheckpointCommand command) {
        if (!command.getEager()) {
            client.held().keepFor(command);
        }
        String id = client.held()
                .addCheckpoint(relations.step(command.getRelation()).frame(), command.getEager());
        ExecutePlanResponse.Builder response = ExecutePlanResponse.newBuilder();
        response.getCheckpointCommandResultBuilder().getRelationBuilder().setRelationId(id);
        output.accept(response);
    }
}
