package dev.mullion.connect.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.Column;
import dev.mullion.DataFrame;
import dev.mullion.FrontEnd;
import dev.mullion.Session;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DayTimeType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.type.YearMonthType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.connect.session.Artifacts;
import dev.mullion.connect.value.Refusals;
import dev.mullion.connect.value.TypeText;
import dev.mullion.connect.value.Types;
import dev.mullion.planner.syntax.Expr;
import dev.mullion.python.arrow.ArrowStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.connect.proto.ChunkedCachedLocalRelation;
import org.apache.spark.connect.proto.Relation;

/**
 * The rows of {@code createDataFrame}.
 *
 * @param declared the schema that overrides Arrow's own, or the default instance if there is none
 */
record UploadedRows(List<ArrowStream.Contents> chunks, org.apache.spark.connect.proto.DataType declared) {
    static UploadedRows of(Relation relation, Artifacts artifacts) {
        if (relation.hasLocalRelation()) {
            var data = relation.getLocalRelation().getData();
            return of(
                    data.isEmpty() ? Stream.of() : Stream.of(data.toByteArray()),
                    relation.getLocalRelation().getSchema());
        }
        ChunkedCachedLocalRelation hashes = relation.getChunkedCachedLocalRelation();
        return of(
                hashes.getDataHashesList().stream().map(artifacts::cached),
                hashes.hasSchemaHash() ? new String(artifacts.cached(hashes.getSchemaHash()), UTF_8) : "");
    }

    private static UploadedRows of(Stream<byte[]> chunks, String schema) {
        return new UploadedRows(
                chunks.map(bytes -> ArrowStream.read(ByteBuffer.wrap(bytes))).toList(),
                schema.isEmpty()
                        ? org.apache.spark.connect.proto.DataType.getDefaultInstance()
                        : TypeText.parse(schema));
    }

    DataFrame frame(Session session) {
        if (chunks.isEmpty()) {
            return FrontEnd.frame(session, wanted(), List.of());
        }
        StructType sent = chunks.getFirst().schema();
        if (!chunks.stream().allMatch(chunk -> chunk.schema().equals(sent))) {
            throw Refusals.INVALID_PLAN.error("The chunks of the uploaded rows have different columns.");
        }
        List<Batch> batches =
                chunks.stream().flatMap(chunk -> chunk.batches().stream()).toList();
        StructType wanted = declared.getSerializedSize() == 0 ? sent : wanted();
        if (wanted.fields().size() != sent.fields().size()) {
            throw Refusals.INVALID_PLAN.error(
                    "The rows have %d columns, and their schema %d.",
                    sent.fields().size(), wanted.fields().size());
        }
        if (holdsSameValues(sent, wanted)) {
            return FrontEnd.frame(session, wanted, batches);
        }
        DataFrame frame = FrontEnd.frame(session, sent, batches);
        Iterator<Field> fields = wanted.fields().iterator();
        List<Column> casts = new ArrayList<>();
        for (Expr.Name column : FrontEnd.query(frame).references()) {
            Field field = fields.next();
            casts.add(FrontEnd.column(column).cast(field.type()).as(field.name()));
        }
        return frame.select(casts);
    }

    private StructType wanted() {
        DataType type = Types.read(declared);
        return type instanceof StructType schema ? schema : new StructType().add("value", type);
    }

    /** Arrow has no place for repeated names or for an interval's units. */
    private static boolean holdsSameValues(DataType sent, DataType wanted) {
        return switch (sent) {
            case StructType struct ->
                wanted instanceof StructType other
                        && struct.fields().size() == other.fields().size()
                        && IntStream.range(0, struct.fields().size())
                                .allMatch(i -> holdsSameValues(
                                        struct.fields().get(i).type(),
                                        other.fields().get(i).type()));
            case ArrayType array ->
                wanted instanceof ArrayType other && holdsSameValues(array.element(), other.element());
            case MapType map -> wanted instanceof MapType other && holdsSameValues(map.entry(), other.entry());
            case DayTimeType interval -> wanted instanceof DayTimeType;
            case YearMonthType interval -> wanted instanceof YearMonthType;
            default -> sent.equals(wanted);
        };
    }
}
