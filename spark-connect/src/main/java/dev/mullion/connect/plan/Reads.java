package dev.mullion.connect.plan;

import dev.mullion.DataFrame;
import dev.mullion.DataFrameReader;
import dev.mullion.DataStreamReader;
import dev.mullion.Session;
import dev.mullion.connect.value.Refusals;
import dev.mullion.connect.value.TypeText;
import dev.mullion.planner.catalog.TableSpec;
import org.apache.spark.connect.proto.Read;

/** {@code spark.read} and {@code spark.readStream}. */
final class Reads {
    private Reads() {}

    static DataFrame of(Read read, Session session) {
        if (read.hasNamedTable()) {
            Read.NamedTable table = read.getNamedTable();
            return read.getIsStreaming()
                    ? session.readStream().options(table.getOptionsMap()).table(table.getUnparsedIdentifier())
                    : session.table(table.getUnparsedIdentifier());
        }
        return read.getIsStreaming() ? stream(read.getDataSource(), session) : batch(read.getDataSource(), session);
    }

    private static DataFrame batch(Read.DataSource source, Session session) {
        DataFrameReader reader = session.read().options(source.getOptionsMap());
        if (!source.getFormat().isEmpty()) {
            reader.format(source.getFormat());
        }
        if (!source.getSchema().isEmpty()) {
            reader.schema(TypeText.schema(source.getSchema()));
        }
        if (source.getPredicatesCount() > 0) {
            reader.option("predicates", String.join(TableSpec.PATH_SEPARATOR, source.getPredicatesList()));
        }
        return reader.load(StepBuilder.strings(source.getPathsList()));
    }

    private static DataFrame stream(Read.DataSource source, Session session) {
        DataStreamReader reader = session.readStream().options(source.getOptionsMap());
        if (!source.getFormat().isEmpty()) {
            reader.format(source.getFormat());
        }
        if (!source.getSchema().isEmpty()) {
            reader.schema(TypeText.schema(source.getSchema()));
        }
        return switch (source.getPathsCount()) {
            case 0 -> reader.load();
            case 1 -> reader.load(source.getPaths(0));
            default -> throw Refusals.unsupported("A stream of several paths");
        };
    }
}
