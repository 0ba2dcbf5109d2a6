package dev.mullion.formats.parquet;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A DuckDB query with a column of every type that can be read. */
final class SampleColumns {
    /** @param value an expression over a number {@code n} that is never negative */
    private record Column(String value, String sparkType) {}

    private static final List<Column> COLUMNS = List.of(
            new Column("n % 3 = 0", "boolean"),
            new Column("(n % 256 - 128)::TINYINT", "tinyint"),
            new Column("(n % 65536 - 32768)::SMALLINT", "smallint"),
            new Column("(n % 4294967296 - 2147483648)::INT", "int"),
            new Column("(hash(n)::HUGEINT - 9223372036854775808)::BIGINT", "bigint"),
            new Column("(n % 256)::UTINYINT", "smallint"),
            new Column("(n % 65536)::USMALLINT", "int"),
            new Column("(hash(n) % 4294967296)::UINTEGER", "bigint"),
            new Column("hash(n)", "decimal(20,0)"),
            new Column("(n / 7 - 9)::FLOAT", "float"),
            new Column("CASE n % 9 WHEN 0 THEN 'NaN'::DOUBLE WHEN 1 THEN '-inf'::DOUBLE ELSE n / 7 END", "double"),
            new Column("(n % 1999 - 999)::DECIMAL(3,0) * 0.01", "decimal(6,2)"),
            new Column("((n - 20) * 1.25)::DECIMAL(18,3)", "decimal(18,3)"),
            new Column("((n % 3 - 1) * hash(n)::HUGEINT * (n % 999))::DECIMAL(38,10)", "decimal(38,10)"),
            new Column("repeat('é' || n % 10, n % 20) || if(n % 20 = 0, '', n::VARCHAR)", "string"),
            new Column("unhex(md5(n::VARCHAR))", "binary"),
            new Column("['a', 'b'][1 + n % 2]::ENUM('a', 'b')", "string"),
            new Column("to_json({'k': n})", "string"),
            new Column("md5(n::VARCHAR)::UUID", "string"),
            new Column("DATE '0001-01-01' + (hash(n) % 3000000)::INT", "date"),
            new Column("make_timestamp(n * 1000003 - 50000000)", "timestamp_ntz"),
            new Column("make_timestamp(n * 1000003 - 50000000)::TIMESTAMPTZ", "timestamp"),
            new Column("make_timestamp(n * 1000 - 9000)::TIMESTAMP_MS", "timestamp_ntz"),
            new Column("make_timestamp_ns(n * 1000000 + 123)", "timestamp_ntz"),
            new Column("list_transform(range(n % 5), lambda k: nullif(k + n % 3, 2))", "array<bigint>"),
            new Column(
                    "list_transform(range(n % 4), lambda k: if(k = 1, NULL, list_transform(range(k), lambda j: 'v' || j)))",
                    "array<array<string>>"),
            new Column(
                    "{'a': nullif(n % 4, 0), 'b': if(n % 3 = 0, NULL, {'c': n::VARCHAR, 'd': [n % 2 = 0]})}",
                    "struct<a:bigint,b:struct<c:string,d:array<boolean>>>"),
            new Column(
                    "map_from_entries(list_transform(range(n % 3), lambda k: ('k' || k, if(n % 5 = k, NULL, {'x': n}))))",
                    "map<string,struct<x:bigint>>"));

    private SampleColumns() {}

    static List<String> sparkTypes() {
        return COLUMNS.stream().map(Column::sparkType).toList();
    }

    /** @param isNull a condition on the row number {@code i} and the column number {@code c} */
    static String query(int rows, long distinct, String isNull) {
        String columns = IntStream.range(0, COLUMNS.size())
                .mapToObj(c -> "if(%s, NULL, %s) AS c%d"
                        .formatted(
                                isNull.replaceAll("\\bc\\b", String.valueOf(c)),
                                COLUMNS.get(c).value(),
                                c))
                .collect(Collectors.joining(", "));
        return "SELECT %s FROM (SELECT i, (hash(i) %% %d)::BIGINT AS n FROM range(%d) t(i))"
                .formatted(columns, distinct, rows);
    }
}
