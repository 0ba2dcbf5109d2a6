package dev.mullion.connector.files.write;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.format.Texts;
import dev.mullion.time.Zone;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which columns of the rows name folders, and which are stored in the files.
 *
 * @param keys positions in the schema, outermost folder first
 */
record Partitioning(StructType schema, List<Integer> keys, Texts keyTexts) implements Serializable {
    static Partitioning of(StructType schema, List<String> names, Settings settings) {
        List<Integer> keys = new ArrayList<>();
        for (String name : names) {
            int key = IntStream.range(0, schema.fields().size())
                    .filter(column -> schema.fields().get(column).name().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new Condition("PARTITION_COLUMN_NOT_FOUND_IN_SCHEMA", "42000")
                            .error("There is no column %s to partition by.", name)
                            .hint("The columns are: " + String.join(", ", schema.names()) + "."));
            DataType type = schema.fields().get(key).type();
            if (!type.isOrderable()
                    || type.layout() == Layout.STRUCT
                    || type.layout() == Layout.ARRAY
                    || type == ScalarType.BINARY) {
                throw new Condition("INVALID_PARTITION_COLUMN_DATA_TYPE", "0A000")
                        .error("The column %s has the type %s, which cannot name a folder.", name, type.sql());
            }
            keys.add(key);
        }
        if (!keys.isEmpty() && keys.size() == schema.fields().size()) {
            throw new Condition("ALL_PARTITION_COLUMNS_NOT_ALLOWED", "KD005")
                    .error("All columns are partition columns, which leaves none for the files.");
        }
        Zone zone = Zone.of(settings.timeZone());
        StructType keyTypes =
                new StructType(keys.stream().map(schema.fields()::get).toList());
        return new Partitioning(schema, keys, Texts.of(keyTypes, column -> Texts.cast(column, settings, zone)));
    }

    List<String> names() {
        return keys.stream().map(key -> schema.fields().get(key).name()).toList();
    }

    boolean isWholeNumber(int key) {
        return schema.fields().get(keys.get(key)).type().isIntegral();
    }

    int[] storedPositions() {
        return IntStream.range(0, schema.fields().size())
                .filter(column -> !keys.contains(column))
                .toArray();
    }

    StructType stored() {
        return new StructType(
                Arrays.stream(storedPositions()).mapToObj(schema.fields()::get).toList());
    }

    /** The columns as a reader finds them, with the partition columns last. */
    StructType asRead() {
        return new StructType(
                Stream.concat(stored().fields().stream(), keys.stream().map(schema.fields()::get))
                        .toList());
    }

    /** The folders of each row of the key columns. */
    List<String> folders(Batch keyRows) {
        Batch texts = keyTexts.newEvaluator().evaluate(keyRows);
        List<String> names = names();
        List<String> folders = new ArrayList<>();
        for (int row = 0; row < texts.size(); row++) {
            List<@Nullable String> values = new ArrayList<>();
            for (Vector column : texts.columns()) {
                values.add((String) Values.get(column, row, ScalarType.STRING));
            }
            folders.add(PartitionNames.folders(names, values));
        }
        return folders;
    }
}
