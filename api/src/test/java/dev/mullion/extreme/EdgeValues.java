package dev.mullion.extreme;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.type.StructType;
import dev.mullion.planner.parser.SqlParser;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The values at the edges of each type, as SQL. */
final class EdgeValues {
    private static final Map<String, List<String>> BY_TYPE = new LinkedHashMap<>();
    private static final String NINES = "9".repeat(38);

    static {
        fromText("BOOLEAN", "true false");
        fromText("TINYINT", "-128 127 0 1 -1");
        fromText("SMALLINT", "-32768 32767 0 1 -1");
        fromText("INT", "-2147483648 -2147483647 2147483647 2147483646 0 1 -1 2 38 -38 39 64 -400 65536 1000000000");
        fromText("BIGINT", "-9223372036854775808 9223372036854775807 0 1 -1 2147483648 -2147483649 9223372036855");
        fromText("FLOAT", "NaN Infinity -Infinity 3.4028235E38 -3.4028235E38 1.4E-45 0 -0.0 0.5 1");
        fromText(
                "DOUBLE",
                "NaN Infinity -Infinity 1.7976931348623157E308 -1.7976931348623157E308 4.9E-324 0 -0.0 0.5 1 -1"
                        + " 9.223372036854776E18 1E38 1E-9 0.9999999999999999");
        fromText("DECIMAL(38,0)", NINES + " -" + NINES + " 0 1 -1 9223372036854775808");
        fromText("DECIMAL(38,38)", "." + NINES + " -." + NINES + " 0 1E-38 0.5");
        fromText("DECIMAL(38,19)", "9999999999999999999.9999999999999999999 -9223372036854775808.5 0 1 1E-19");
        fromText("DECIMAL(18,0)", "999999999999999999 -999999999999999999 0 1");
        fromText("DECIMAL(18,18)", ".999999999999999999 -.999999999999999999 0 1E-18");
        fromText("DECIMAL(2,1)", "9.9 -9.9 0 0.5");
        fromText("DATE", "-5877641-06-23 +5881580-07-11 0001-01-01 9999-12-31 1970-01-01 0000-02-29 +294247-01-10");
        String times = "-290308-12-21T19:59:05.224193 +294247-01-10T04:00:54.775807 0001-01-01 1970-01-01"
                + " 9999-12-31T23:59:59.999999 1969-12-31T23:59:59.999999 2024-03-10T02:30:00";
        fromText("TIMESTAMP_NTZ", times);
        add(
                "TIMESTAMP",
                Stream.concat(
                                Stream.of("timestamp_micros(-9223372036854775808)"),
                                Stream.of(times.split(" "))
                                        .map(time -> "TIMESTAMP '" + time + (time.contains("T") ? "Z'" : "'")))
                        .toArray(String[]::new));
        fromText("INTERVAL YEAR TO MONTH", "178956970-7 -178956970-8 0-0 0-1 -0-1");
        fromText("INTERVAL YEAR", "178956970 -178956970 0 1");
        fromText("INTERVAL DAY", "106751991 -106751991 0 1");
        fromText("INTERVAL SECOND", "9223372036854.775807 -9223372036854.775808 0 0.000001");
        add(
                "INTERVAL DAY TO SECOND",
                "INTERVAL '106751991 04:00:54.775807' DAY TO SECOND",
                "INTERVAL '-106751991 04:00:54.775808' DAY TO SECOND",
                "INTERVAL '0 00:00:00' DAY TO SECOND",
                "INTERVAL '-0 00:00:00.000001' DAY TO SECOND",
                "INTERVAL '1 00:00:00' DAY TO SECOND");
        add(
                "INTERVAL",
                "make_interval()",
                "make_interval(0, 2147483647, 0, 2147483647, 2147483647)",
                "make_interval(0, -2147483648, 0, -2147483648, -2147483648)",
                "make_interval(0, 1, 0, -28)",
                "make_interval(0, 0, 0, 1, -24, 0, 0.000001)",
                "CAST('9223372036854775807 microseconds' AS INTERVAL)");
        add(
                "STRING",
                "''",
                "' '",
                "'a'",
                "'0'",
                "'-1'",
                "'NaN'",
                "'1e999999999'",
                "'1e-999999999'",
                "'-9223372036854775808'",
                "'2147483647'",
                "'+5881580-07-11'",
                "'ßİ😀'",
                "chr(0)",
                "'\\\\'",
                "repeat('9', 3000)",
                "repeat('é ', 3000)",
                "repeat('[', 10000)",
                "repeat('(', 10000)",
                "CAST(X'FF' AS STRING)",
                "CAST(X'61F09F' AS STRING)",
                "CAST(X'80EDA080C3' AS STRING)");
        add("BINARY", "X''", "X'00'", "X'FF'", "X'61F09F'", "unhex(repeat('FF', 16))", "unhex(repeat('80', 5000))");
        add(
                "VARIANT",
                Stream.of("null", "{}", "[]", "\"\"", "1e308", NINES, "-9223372036854775808", "{\"\":[null,{}]}")
                        .map(json -> "parse_json('" + json + "')")
                        .toArray(String[]::new));
        add("VOID", "NULL");
    }

    private static final List<String> SCALARS = List.copyOf(BY_TYPE.keySet());

    private EdgeValues() {}

    private static void fromText(String type, String texts) {
        add(
                type,
                Stream.of(texts.split(" "))
                        .map(text -> "CAST('" + text + "' AS " + type + ")")
                        .toArray(String[]::new));
    }

    private static void add(String type, String... values) {
        BY_TYPE.put(type, List.of(values));
    }

    /** Each value of a type that has no parts. */
    static List<String> scalars() {
        return BY_TYPE.values().stream().flatMap(List::stream).toList();
    }

    static DataType type(Draws draws) {
        return switch (draws.below(16)) {
            case 0, 1 -> new ArrayType(type(draws), true);
            case 2 -> new MapType(type(draws), type(draws), true);
            case 3 ->
                draws.oneIn(8)
                        ? new StructType()
                        : new StructType().add("a", type(draws)).add("b", type(draws));
            case 4 -> ScalarType.INT;
            case 5 -> ScalarType.STRING;
            default -> SqlParser.parseType(draws.among(SCALARS));
        };
    }

    static String value(DataType type, Draws draws) {
        if (draws.oneIn(12)) {
            return "CAST(NULL AS " + type.sql() + ")";
        }
        return switch (type) {
            case ArrayType array ->
                draws.oneIn(5)
                        ? "CAST(array() AS " + type.sql() + ")"
                        : "array(" + draws.joined(3, ", ", () -> value(array.element(), draws)) + ")";
            case MapType map ->
                draws.oneIn(5)
                        ? "CAST(map() AS " + type.sql() + ")"
                        : "map("
                                + draws.joined(
                                        2, ", ", () -> value(map.key(), draws) + ", " + value(map.value(), draws))
                                + ")";
            case StructType struct ->
                struct.fields().stream()
                        .map(field -> quoted(field.name()) + ", " + value(field.type(), draws))
                        .collect(Collectors.joining(", ", "named_struct(", ")"));
            default -> draws.among(BY_TYPE.getOrDefault(type.sql(), BY_TYPE.get("DECIMAL(2,1)")));
        };
    }

    static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    }
}
