package dev.mullion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.mullion.columns.error.MullionException;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the recorded cases cannot show: errors that Spark gives no name, functions of its API alone, and long arrays. */
class NestedValuesTest {
    private static final String STRUCTS = " FROM VALUES (named_struct('a', 1, 'b', named_struct('c', 2, 'd', 3))),"
            + " (named_struct('a', 4, 'b', NULL)), (NULL) AS t(s)";

    private final Session session = Session.builder().create();

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            with_field(s, 'z', 9)       | struct<a:int,b:struct<c:int,d:int>,z:int>   | {1, {2, 3}, 9} | {4, null, 9}
            with_field(s, 'A', 'x')     | struct<A:string,b:struct<c:int,d:int>>      | {x, {2, 3}}    | {x, null}
            with_field(s, 'B.c', 9)     | struct<a:int,B:struct<c:int,d:int>>         | {1, {9, 3}}    | {4, null}
            with_field(s, 'b.z', 9)     | struct<a:int,b:struct<c:int,d:int,z:int>>   | {1, {2, 3, 9}} | {4, null}
            with_field(s, '`x.y`', 9)   | struct<a:int,b:struct<c:int,d:int>,x.y:int> | {1, {2, 3}, 9} | {4, null, 9}
            drop_fields(s, 'a', 'z', 'b.c') | struct<b:struct<d:int>>                 | {{3}}          | {null}
            """)
    void editsTheFieldsOfStructs(String edit, String type, String whole, String withoutInner) {
        Result result = session.execute("SELECT " + edit + STRUCTS);
        assertThat(result.schema().types().getFirst().simpleName()).isEqualTo(type);
        assertThat(TextRows.joined(result)).containsExactly(whole, withoutInner, "null");
    }

    @Test
    void namesEditsAsSparkDoes() {
        Result result = session.execute("SELECT with_field(s, 'b.z', 9), drop_fields(s, 'a', 'z')" + STRUCTS);
        assertThat(result.schema().names())
                .containsExactly(
                        "update_fields(s, WithField(update_fields(s.b, WithField(9))))",
                        "update_fields(s, dropfield(), dropfield())");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            with_field(s, 'z.z', 9)                             | FIELD_NOT_FOUND
            with_field(s, 'a.z', 9)                             | DATATYPE_MISMATCH.UNEXPECTED_INPUT_TYPE
            drop_fields(s, 'a', 'b')                            | DATATYPE_MISMATCH.CANNOT_DROP_ALL_FIELDS
            sequence(1, 3, 0)                                   | INVALID_PARAMETER_VALUE.STEP
            sequence(3, 1, s.a)                                 | INVALID_PARAMETER_VALUE.STEP
            sequence(current_date, current_date + 9, INTERVAL -1 MONTH) | INVALID_PARAMETER_VALUE.STEP
            sequence(0, 100000000)                              | COLLECTION_SIZE_LIMIT_EXCEEDED.FUNCTION
            sequence(-9223372036854775808L, 9223372036854775807L) | COLLECTION_SIZE_LIMIT_EXCEEDED.FUNCTION
            array_repeat(s, 100000001)                          | COLLECTION_SIZE_LIMIT_EXCEEDED.FUNCTION
            array_insert(array(1), -2147483648, 1)              | COLLECTION_SIZE_LIMIT_EXCEEDED.FUNCTION
            array(1)[4294967296L]                               | INVALID_ARRAY_INDEX
            array_sort(array(2, NULL), (x, y) -> x - y)         | COMPARATOR_RETURNS_NULL
            transform(array(1), x -> sum(x))                    | UNSUPPORTED_FEATURE
            transform(array(1), x -> max(x) OVER ())            | UNSUPPORTED_FEATURE
            """)
    void refuses(String expression, String condition) {
        MullionException error =
                catchThrowableOfType(MullionException.class, () -> rows("SELECT " + expression + STRUCTS));
        assertThat(error.condition().name()).isEqualTo(condition);
    }

    @Test
    void refusesAnArrayOfTooManyBytes() {
        MullionException error = catchThrowableOfType(
                MullionException.class,
                () -> rows("SELECT array_repeat(struct(id, id), 90000000) FROM range(0, 100, 1, 1)"));
        assertThat(error).hasMessageContaining("90,000,000 elements and 1,440,000,000 bytes");
    }

    @Test
    void aSliceOfAnyLengthEndsWithTheArray() {
        assertThat(rows("SELECT slice(array(1, 2, 3), 2, 2147483647)")).containsExactly("[2, 3]");
    }

    /** A copy of the array for each of its elements would not fit in memory. */
    @Test
    void aLambdaReadsALongCapturedArrayInPlace() {
        String query = """
                SELECT array_max(transform(a, (x, i) -> x - a[i] + size(a) + size(slice(a, x, 2)))), size(array_intersect(a, reverse(a)))
                FROM (SELECT sequence(1, 600000 + int(id)) AS a FROM range(2))""";
        assertThat(rows(query)).containsExactly("600002|600000", "600003|600001");
    }

    @Test
    void aComparatorSortsStablyAndAFoldKeepsTheOrder() {
        Random random = new Random(5);
        List<List<Integer>> arrays = Stream.generate(
                        () -> random.ints(random.nextInt(40), 0, 100).boxed().toList())
                .limit(100)
                .toList();
        String values = arrays.stream()
                .map(array -> "(array(" + join(array.stream(), ", ") + "))")
                .collect(Collectors.joining(", "));
        String query = "SELECT aggregate(array_sort(a, (x, y) -> x % 7 - y % 7), '', (text, x) -> text || x || ' ')"
                + " FROM VALUES " + values + " AS t(a)";
        assertThat(rows(query))
                .isEqualTo(arrays.stream()
                        .map(array -> join(
                                array.stream()
                                        .sorted(Comparator.comparingInt(x -> x % 7))
                                        .map(x -> x + " "),
                                ""))
                        .toList());
    }

    @Test
    void explainShowsTheBodyOfALambda() {
        assertThat(String.join("\n", rows("EXPLAIN SELECT transform(array(id), x -> x * id) FROM range(3)")))
                .contains("transform(array(id), (x1) -> x1 * id)");
    }

    private static String join(Stream<?> values, String separator) {
        return values.map(String::valueOf).collect(Collectors.joining(separator));
    }

    private List<String> rows(String query) {
        return TextRows.joined(session.execute(query));
    }
}
