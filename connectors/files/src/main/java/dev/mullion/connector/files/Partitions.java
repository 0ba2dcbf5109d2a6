package dev.mullion.connector.files;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.scan.ValueRange;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Values;
import dev.mullion.connector.files.write.PartitionNames;
import dev.mullion.formats.csv.CsvValue;
import dev.mullion.time.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns whose values stand in the names of folders, as in {@code day=2024-02-29/}. */
record Partitions(List<Field> fields, Zone zone) {
    private static final Condition CONFLICTING = new Condition("CONFLICTING_DIRECTORY_STRUCTURES", "KD009");
    private static final Condition OTHER_NAMES = new Condition("CONFLICTING_PARTITION_COLUMN_NAMES", "KD009");
    private static final Condition INVALID_VALUE = new Condition("INVALID_PARTITION_VALUE", "42846");

    /** Takes the names from the files' folders, and the types from {@code declared} or else from the values. */
    static Partitions of(List<DataFile> files, @Nullable StructType declared, Zone zone) {
        List<String> keys = files.isEmpty() ? List.of() : keys(files.getFirst());
        for (DataFile file : files) {
            if (!String.join("/", keys(file)).equalsIgnoreCase(String.join("/", keys))) {
                throw OTHER_NAMES
                        .error(
                                "%s lies in folders for the columns %s, but %s for %s.",
                                files.getFirst().path(), keys, file.path(), keys(file))
                        .hint("To read all files without these columns, set the option recursiveFileLookup to true.");
            }
        }
        List<Field> fields = new ArrayList<>();
        for (String key : keys) {
            if (fields.stream().anyMatch(field -> field.name().equalsIgnoreCase(key))) {
                throw OTHER_NAMES.error(
                        "%s lies in two folders for the column %s.",
                        files.getFirst().path(), key);
            }
            int column = fields.size();
            Field field = (declared == null ? List.<Field>of() : declared.fields())
                    .stream()
                            .filter(candidate -> candidate.name().equalsIgnoreCase(key))
                            .findFirst()
                            .orElseGet(() -> new Field(key, inferType(files, column, zone), true));
            fields.add(new Field(field.name(), field.type(), true));
        }
        return new Partitions(fields, zone);
    }

    static Partitions declared(StructType schema, List<String> names, Zone zone) {
        return new Partitions(
                names.stream()
                        .map(name -> schema.fields().get(schema.names().indexOf(name)))
                        .toList(),
                zone);
    }

    /** The declared columns that are none of these, and so lie in the files. */
    StructType storedOf(StructType declared) {
        return new StructType(declared.fields().stream()
                .filter(field -> indexOf(field.name()) < 0)
                .toList());
    }

    /** The position among these columns of the one with that name, or -1. */
    int indexOf(String name) {
        for (int column = 0; column < fields.size(); column++) {
            if (fields.get(column).name().equalsIgnoreCase(name)) {
                return column;
            }
        }
        return -1;
    }

    /** A file's value in a column, boxed as {@link Values} does. */
    @Nullable
    Object value(DataFile file, int column) {
        String text = text(file, column);
        if (text == null) {
            return null;
        }
        Field field = fields.get(column);
        Object value = CsvValue.canRead(field.type()) ? CsvValue.parse(text, field.type(), zone) : null;
        if (value == null) {
            throw INVALID_VALUE.error(
                    "%s: '%s' is not a valid %s for the column %s.",
                    file.path(), text, field.type().sql(), field.name());
        }
        return value;
    }

    /** Whether the file can have rows whose value in the column lies in the range. */
    boolean mayMatch(DataFile file, int column, ValueRange range) {
        return switch (value(file, column)) {
            case null -> false;
            case Integer number -> contains(range, number);
            case Long number -> contains(range, number);
            case String text -> range.min() == null || !range.min().equals(range.max()) || text.equals(range.min());
            default -> true;
        };
    }

    /** A file's value in a column as its folder spells it, or null for NULL. */
    private static @Nullable String text(DataFile file, int column) {
        return PartitionNames.valueOf(file.folders().get(column));
    }

    private static boolean contains(ValueRange range, long value) {
        return !(range.min() instanceof Number min && value < min.longValue())
                && !(range.max() instanceof Number max && value > max.longValue());
    }

    private static List<String> keys(DataFile file) {
        List<String> keys = new ArrayList<>();
        for (String folder : file.folders()) {
            String key = PartitionNames.columnOf(folder);
            if (key == null) {
                throw CONFLICTING
                        .error("%s lies in the subfolder %s, whose name is not key=value.", file.path(), folder)
                        .hint("To read subfolders too, set the option recursiveFileLookup to true."
                                + " To choose among them, use a pattern such as *.csv or */*.parquet.");
            }
            keys.add(key);
        }
        return keys;
    }

    private static DataType inferType(List<DataFile> files, int column, Zone zone) {
        List<String> values = files.stream()
                .map(file -> text(file, column))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        for (DataType type : candidates(values)) {
            if (values.stream().allMatch(value -> CsvValue.parse(value, type, zone) != null)) {
                return type;
            }
        }
        return ScalarType.STRING;
    }

    private static List<DataType> candidates(List<String> values) {
        if (values.isEmpty()) {
            return List.of();
        }
        if (allMatch(values, "[-+]?\\d{1,38}")) {
            int digits = values.stream()
                    .mapToInt(value -> value.replaceFirst("[-+]", "").length())
                    .max()
                    .orElseThrow();
            return List.of(ScalarType.INT, ScalarType.BIGINT, new DecimalType(digits, 0));
        }
        if (allMatch(values, "[-+]?\\d{1,15}(\\.\\d+([eE][-+]?\\d{1,2})?)?")) {
            return List.of(ScalarType.DOUBLE);
        }
        if (allMatch(values, "\\d{4}-\\d\\d-\\d\\d")) {
            return List.of(ScalarType.DATE);
        }
        return allMatch(values, "\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d:\\d\\d(\\.\\d)?)?")
                ? List.of(ScalarType.TIMESTAMP)
                : List.of();
    }

    private static boolean allMatch(List<String> values, String regex) {
        return values.stream().allMatch(Pattern.compile(regex).asMatchPredicate());
    }
}
