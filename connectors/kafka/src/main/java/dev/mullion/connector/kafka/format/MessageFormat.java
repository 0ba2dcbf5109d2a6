package dev.mullion.connector.kafka.format;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.engine.format.DeclaredCsv;
import dev.mullion.engine.format.DeclaredJson;
import dev.mullion.planner.catalog.ConnectorOptions;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** How the keys or the values of messages hold some columns. */
public interface MessageFormat extends Serializable {
    List<String> NAMES = List.of("json", "csv", "raw");

    /** Reads many keys or values at once, on one thread. */
    interface Parser {
        /** There is at least one, and any may be null. */
        Parsed parse(byte[] @Nullable [] texts);
    }

    /** The options of a format, with its name before each. */
    static List<String> optionsOf(String name) {
        return switch (name) {
            case "json" -> DeclaredJson.OPTIONS;
            case "csv" -> DeclaredCsv.OPTIONS;
            default -> RawMessages.OPTIONS;
        };
    }

    static MessageFormat of(String name, StructType columns, ConnectorOptions options, Settings settings) {
        return switch (name) {
            case "json" -> JsonMessages.of(columns, DeclaredJson.of(options), settings);
            case "csv" -> new CsvMessages(columns, DeclaredCsv.of(options, columns), settings);
            default -> RawMessages.of(columns, options);
        };
    }

    /** Gives the columns at these distinct positions. */
    Parser newParser(List<Integer> wanted);

    /** Gives a key or a value for each row, on one thread. */
    Function<Batch, BytesVector> newEncoder();
}
