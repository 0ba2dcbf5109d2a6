package dev.mullion.formats.parquet;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Array;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Struct;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes Parquet files, and reads them as the oracle. */
final class DuckDb {
    private static final Connection CONNECTION = connect();

    private DuckDb() {}

    /** Saves a query's result in a new file, with options of COPY. */
    static Path write(Path folder, String query, String... options) {
        try (Statement statement = CONNECTION.createStatement()) {
            Path path = Files.createTempFile(folder, "", ".parquet");
            String more = options.length == 0 ? "" : ", " + String.join(", ", options);
            statement.execute("COPY (" + query + ") TO " + literal(path) + " (FORMAT parquet" + more + ")");
            return path;
        } catch (SQLException | IOException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** A file's rows, in the form that {@link Scans} gives them. */
    static List<List<Object>> rows(Path path, StructType schema) {
        return rows(path, schema, field -> field);
    }

    /** @param column the position in the file from which each field is read */
    static List<List<Object>> rows(Path path, StructType schema, IntUnaryOperator column) {
        String columns = IntStream.range(0, schema.fields().size())
                .mapToObj(i -> boxed(
                        "#" + (column.applyAsInt(i) + 1), schema.fields().get(i).type(), 0))
                .collect(Collectors.joining(", "));
        return query("SELECT " + columns + " FROM read_parquet(" + literal(path) + ")");
    }

    /** The encodings that a file's footer lists. */
    static String encodings(Path path) {
        return query("SELECT DISTINCT encodings FROM parquet_metadata(" + literal(path) + ")")
                .toString();
    }

    private static List<List<Object>> query(String sql) {
        try (Statement statement = CONNECTION.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            int width = result.getMetaData().getColumnCount();
            List<List<Object>> rows = new ArrayList<>();
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= width; i++) {
                    row.add(unwrap(result.getObject(i)));
                }
                rows.add(row);
            }
            return rows;
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** An expression whose JDBC value is the box that Mullion has for {@code type}. */
    private static String boxed(String value, DataType type, int depth) {
        return switch (type) {
            case ArrayType array ->
                "list_transform(%s, lambda e%d: %s)"
                        .formatted(value, depth, boxed("e" + depth, array.element(), depth + 1));
            case MapType map -> boxed("map_entries(" + value + ")", new ArrayType(map.entry(), false), depth);
            case StructType struct ->
                IntStream.range(0, struct.fields().size())
                        .mapToObj(i -> "f" + i + " := "
                                + boxed(
                                        "struct_extract_at(%s, %d)".formatted(value, i + 1),
                                        struct.types().get(i),
                                        depth))
                        .collect(Collectors.joining(", ", "if(" + value + " IS NULL, NULL, struct_pack(", "))"));
            case ScalarType.TINYINT, ScalarType.SMALLINT -> value + "::INT";
            case ScalarType.FLOAT -> value + "::DOUBLE";
            case ScalarType.BINARY -> "lower(hex(" + value + "))";
            case ScalarType.DATE -> "(" + value + " - DATE '1970-01-01')::INT";
            case ScalarType.TIMESTAMP, ScalarType.TIMESTAMP_NTZ -> "epoch_us(" + value + ")";
            default -> value + "::" + type.sql();
        };
    }

    private static Object unwrap(Object value) throws SQLException {
        Object[] parts = value instanceof Array array
                ? (Object[]) array.getArray()
                : value instanceof Struct struct ? struct.getAttributes() : null;
        if (parts == null) {
            return value;
        }
        List<Object> list = new ArrayList<>();
        for (Object part : parts) {
            list.add(unwrap(part));
        }
        return list;
    }

    private static String literal(Path path) {
        return "'" + path.toString().replace("'", "''") + "'";
    }

    private static Connection connect() {
        try {
            Connection connection = DriverManager.getConnection("jdbc:duckdb:");
            try (Statement statement = connection.createStatement()) {
                statement.execute("SET autoinstall_known_extensions = false; SET threads = 1; SET TimeZone = 'UTC'");
            }
            return connection;
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
