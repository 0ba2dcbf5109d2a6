package dev.mullion;

import static dev.mullion.functions.col;
import static dev.mullion.functions.variant_get;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the recorded cases cannot show of VARIANT: files, Java values, limits and bad bytes. */
class VariantTest {
    private static final String VALUES = """
            SELECT id, parse_json(j) AS v
            FROM VALUES (0, NULL), (1, 'null'), (2, '"text"'), (3, '{"b": [1.5, {"c": true}], "a": 7}') AS t(id, j)""";

    private final Session session = Session.builder().create();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet", "json"})
    void aFileKeepsTheValues(String format) {
        DataFrame written = session.sql(VALUES)
                .where("v IS NOT NULL OR '" + format + "' = 'parquet'")
                .selectExpr(
                        "id", "v", "array(v, v) AS a", "named_struct('m', map('k', v)) AS s", "INTERVAL 1 DAY AS i");
        written = format.equals("json") ? written.drop("i") : written;
        String path = folder.resolve("out").toString();
        written.write().format(format).save(path);
        DataFrameReader reader = session.read().format(format);
        DataFrame read = (format.equals("json") ? reader.schema(written.schema()) : reader).load(path);
        assertThat(read.schema().simpleName()).isEqualTo(written.schema().simpleName());
        assertThat(read.orderBy("id").showString(9, 0, false)).isEqualTo(written.showString(9, 0, false));
    }

    @Test
    void readsWhatSparkShredded() throws URISyntaxException {
        Path file = Path.of(
                getClass().getResource("/variant/shredded-by-spark.parquet").toURI());
        assertThat(rows("SELECT v IS NULL, to_json(v), i FROM parquet.`" + file + "` ORDER BY id"))
                .map(row -> row.replace("|INTERVAL '1' DAY", ""))
                .containsExactly(
                        "true|null",
                        "false|null",
                        "false|\"text\"",
                        "false|{\"n\":\"odd\",\"rare\":{\"z\":1},\"tags\":[null,1,\"c\"]}",
                        "false|{\"n\":null}",
                        "false|{\"at\":{\"ok\":true,\"x\":1.0,\"y\":[]},\"n\":5,\"price\":5.25,\"tags\":[\"a\",\"b\"]}");
    }

    /** From 32 fields on, keys are found by halving. The last two are ordered differently as bytes and as strings. */
    @ParameterizedTest
    @ValueSource(ints = {1, 29, 30, 300})
    void aPathFindsEachKeyOfAnObject(int count) {
        String keys =
                "concat(transform(sequence(1, %d), i -> 'k' || i), array('\uFF21', '\uD83D\uDE00'))".formatted(count);
        assertThat(rows("""
                SELECT count_if(variant_get(v, '$.' || key || '[1]', 'string') = key), count(variant_get(v, '$.' || key || 'x'))
                FROM (SELECT explode(keys) AS key, to_variant_object(map_from_arrays(keys, transform(keys, k -> array('', k)))) AS v
                      FROM (SELECT %s AS keys))""".formatted(keys))).containsExactly(count + 2 + "|0");
    }

    @Test
    void aTableKeepsTheType() {
        try (Session stored = Session.builder()
                .config("spark.sql.warehouse.dir", folder.toString())
                .create()) {
            stored.sql("CREATE TABLE events (id INT, v VARIANT) USING parquet");
            stored.sql("INSERT INTO events " + VALUES);
            assertThat(TextRows.joined(stored.execute("SELECT id FROM events WHERE v:b[1].c::boolean")))
                    .containsExactly("3");
        }
    }

    @Test
    void csvRefusesIt() throws IOException {
        assertThatThrownBy(() ->
                        session.sql(VALUES).write().csv(folder.resolve("out").toString()))
                .hasMessageContaining("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE");
        String file = Files.writeString(folder.resolve("in.csv"), "1\n").toString();
        assertThatThrownBy(() -> session.read().schema("v VARIANT").csv(file).collect())
                .hasMessageContaining("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE");
    }

    @Test
    void distinctValuesCannotBeCounted() {
        assertThatThrownBy(() -> rows("SELECT count(DISTINCT v) FROM (" + VALUES + ")"))
                .hasMessageContaining("cannot be compared");
    }

    @Test
    void showWritesJson() {
        assertThat(session.sql(VALUES)
                        .select("v")
                        .showString(9, 0, false)
                        .lines()
                        .map(line -> line.replaceAll("[| ]", "")))
                .containsSequence("NULL", "null", "\"text\"", "{\"a\":7,\"b\":[1.5,{\"c\":true}]}");
    }

    @Test
    void javaValuesGoOutAndIn() {
        VariantVal value =
                (VariantVal) session.sql(VALUES).where("id = 3").first().get(1);
        assertThat(value).hasToString("{\"a\":7,\"b\":[1.5,{\"c\":true}]}");
        VariantVal copy = new VariantVal(value.getValue(), value.getMetadata());
        assertThat(copy).isEqualTo(value);
        assertThat(holding(copy)
                        .select(variant_get(col("v"), "$.a", "int"))
                        .first()
                        .get(0))
                .isEqualTo(7);
    }

    @Test
    void neighboursKeepTheirOwnSchemas() {
        assertThat(session.sql("""
                SELECT schema_of_variant(parse_json(j))
                FROM VALUES ('null'), ('{"a":1}'), ('{"a":2}'), ('{"b":2}'), ('{"b":"x"}'), ('{}'), ('[]'), ('[1]'), ('1') t(j)""").collect())
                .map(row -> row.get(0))
                .containsExactly(
                        "VOID",
                        "OBJECT<a: BIGINT>",
                        "OBJECT<a: BIGINT>",
                        "OBJECT<b: BIGINT>",
                        "OBJECT<b: STRING>",
                        "OBJECT<>",
                        "ARRAY<VOID>",
                        "ARRAY<BIGINT>",
                        "BIGINT");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "to_json(v)",
                "v:a",
                "v::map<string, int>",
                "schema_of_variant(v)",
                "schema_of_variant_agg(v)",
                "variant_explode(v)"
            })
    void bytesThatAreCutShortAreRefused(String use) {
        VariantVal whole = (VariantVal)
                session.sql("SELECT parse_json('{\"a\": 7.5}')").first().get(0);
        for (int length = 0; length < whole.getValue().length; length++) {
            DataFrame cut = holding(new VariantVal(Arrays.copyOf(whole.getValue(), length), whole.getMetadata()));
            assertThatThrownBy(() -> cut.selectExpr(use).collect()).hasMessageContaining("MALFORMED_VARIANT");
        }
    }

    @Test
    void nestingHasALimit() {
        String nested = "parse_json(repeat('[', %1$d) || repeat(']', %1$d))";
        assertThat(rows("SELECT length(to_json(variant_get(" + nested.formatted(1000) + ", '$')))"))
                .containsExactly("2000");
        assertThatThrownBy(() -> rows("SELECT " + nested.formatted(100_000))).hasMessageContaining("at most 1000 deep");
        assertThatThrownBy(() -> rows("SELECT to_json(array(" + nested.formatted(1000) + "))"))
                .hasMessageContaining("at most 1000 deep");
    }

    @Test
    void aColonAfterAKeywordStillStartsAParameter() {
        String query = """
                SELECT DISTINCT :n, CASE :n WHEN :n THEN :n ELSE :n END, NOT :no, trim(BOTH :s FROM :s), v:a::int
                FROM (%s) WHERE id BETWEEN :n AND :n LIMIT :n""".formatted(VALUES);
        assertThat(session.sql(query, Map.of("n", 3, "no", false, "s", "x"))
                        .first()
                        .toList())
                .containsExactly(3, 3, true, "", 7);
    }

    private DataFrame holding(VariantVal value) {
        return session.createDataFrame(List.of(Row.of(value)), "v VARIANT");
    }

    private List<String> rows(String query) {
        return TextRows.joined(session.execute(query));
    }
}
