package dev.mullion.connect.request;

import dev.mullion.DataFrame;
import dev.mullion.FrontEnd;
import dev.mullion.StorageLevel;
import dev.mullion.connect.plan.Relations;
import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.session.Step;
import dev.mullion.connect.value.Levels;
import dev.mullion.connect.value.Refusals;
import dev.mullion.connect.value.TypeText;
import dev.mullion.connect.value.Types;
import dev.mullion.planner.catalog.QualifiedName;
import dev.mullion.planner.catalog.TypeSql;
import dev.mullion.planner.parser.SqlParser;
import dev.mullion.session.SchemaTree;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.connect.proto.AnalyzePlanRequest;
import org.apache.spark.connect.proto.AnalyzePlanResponse;
import org.apache.spark.connect.proto.DataType;
import org.apache.spark.connect.proto.Plan;

/** The questions about a plan that need no rows. */
public final class Analysis {
    /** The release whose protocol and behaviour the server follows. Programs test it to choose their calls. */
    private static final String SPARK_VERSION = "4.1.2";

    private final ClientSession client;
    private final Relations relations;

    public Analysis(ClientSession client) {
        this.client = client;
        relations = new Relations(client);
    }

    public AnalyzePlanResponse answer(AnalyzePlanRequest call) {
        AnalyzePlanResponse.Builder r = AnalyzePlanResponse.newBuilder()
                .setSessionId(client.id())
                .setServerSideSessionId(client.serverSideId());
        switch (call.getAnalyzeCase()) {
            case SCHEMA ->
                r.getSchemaBuilder()
                        .setSchema(
                                schema(relations.step(call.getSchema().getPlan().getRoot())));
            case EXPLAIN ->
                r.getExplainBuilder()
                        .setExplainString(FrontEnd.explain(
                                frame(call.getExplain().getPlan()),
                                call.getExplain().getExplainMode().name().substring("EXPLAIN_MODE_".length())));
            case TREE_STRING ->
                r.getTreeStringBuilder()
                        .setTreeString(SchemaTree.of(
                                frame(call.getTreeString().getPlan()).schema(),
                                call.getTreeString().getLevel()));
            case IS_LOCAL ->
                r.getIsLocalBuilder()
                        .setIsLocal(frame(call.getIsLocal().getPlan()).isLocal());
            case IS_STREAMING ->
                r.getIsStreamingBuilder()
                        .setIsStreaming(frame(call.getIsStreaming().getPlan()).isStreaming());
            case INPUT_FILES ->
                r.getInputFilesBuilder()
                        .addAllFiles(
                                List.of(frame(call.getInputFiles().getPlan()).inputFiles()));
            case SPARK_VERSION -> r.getSparkVersionBuilder().setVersion(SPARK_VERSION);
            case DDL_PARSE ->
                r.getDdlParseBuilder()
                        .setParsed(Types.write(
                                SqlParser.parseTypeOrSchema(call.getDdlParse().getDdlString())));
            case JSON_TO_DDL ->
                r.getJsonToDdlBuilder().setDdlString(ddl(call.getJsonToDdl().getJsonString()));
            case SAME_SEMANTICS ->
                r.getSameSemanticsBuilder()
                        .setResult(frame(call.getSameSemantics().getTargetPlan())
                                .sameSemantics(frame(call.getSameSemantics().getOtherPlan())));
            case SEMANTIC_HASH ->
                r.getSemanticHashBuilder()
                        .setResult(frame(call.getSemanticHash().getPlan()).semanticHash());
            case PERSIST -> {
                AnalyzePlanRequest.Persist persist = call.getPersist();
                client.held().keepFor(persist);
                client.steps()
                        .persist(
                                relations.step(persist.getRelation()),
                                persist.hasStorageLevel()
                                        ? Levels.read(persist.getStorageLevel())
                                        : StorageLevel.MEMORY_AND_DISK);
                r.setPersist(AnalyzePlanResponse.Persist.getDefaultInstance());
            }
            case UNPERSIST -> {
                client.steps().unpersist(relations.step(call.getUnpersist().getRelation()));
                r.setUnpersist(AnalyzePlanResponse.Unpersist.getDefaultInstance());
            }
            case GET_STORAGE_LEVEL ->
                r.getGetStorageLevelBuilder()
                        .setStorageLevel(Levels.write(relations
                                .step(call.getGetStorageLevel().getRelation())
                                .frame()
                                .storageLevel()));
            case ANALYZE_NOT_SET -> throw Refusals.unsupported("call", call.getAnalyzeCase());
        }
        return r.build();
    }

    private DataFrame frame(Plan plan) {
        return relations.step(plan.getRoot()).frame();
    }

    /** The step's schema, with the metadata of the columns that have reached it. */
    static DataType schema(Step step) {
        DataType.Builder schema = Types.write(step.frame().schema()).toBuilder();
        for (Step.Note note : step.notes()) {
            FrontEnd.query(step.frame())
                    .positionOf(note.column())
                    .ifPresent(position ->
                            schema.getStructBuilder().getFieldsBuilder(position).setMetadata(note.metadata()));
        }
        return schema.build();
    }

    private static String ddl(String json) {
        return TypeText.schema(json).fields().stream()
                .map(field ->
                        (field.name().matches("[A-Za-z_]\\w*") ? field.name() : QualifiedName.quoted(field.name()))
                                + " " + TypeSql.of(field.type()) + (field.nullable() ? "" : " NOT NULL"))
                .collect(Collectors.joining(","));
    }
}
