package dev.mullion.dataframe;

import static dev.mullion.functions.call_udf;
import static dev.mullion.functions.col;
import static dev.mullion.functions.lit;
import static dev.mullion.functions.struct;
import static dev.mullion.functions.timestamp_seconds;
import static dev.mullion.functions.udaf;
import static dev.mullion.functions.udf;
import static dev.mullion.functions.vector_udf;
import static dev.mullion.functions.when;
import static dev.mullion.functions.window;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.Column;
import dev.mullion.DataFrame;
import dev.mullion.DataTypes;
import dev.mullion.Row;
import dev.mullion.UserDefinedFunction;
import dev.mullion.Window;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.LongVector;
import dev.mullion.udf.Aggregator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class UserCodeTest extends Frames {
    record Span(int from, int to) {}

    record Weighted(Double value, int weight) {}

    /** Keeps its buffers' lists and changes them in place, as programs do. */
    static final class Digits extends Aggregator<Long, List<Long>, String> {
        @Override
        public List<Long> zero() {
            return new ArrayList<>();
        }

        @Override
        public List<Long> reduce(List<Long> buffer, Long input) {
            buffer.add(input);
            return buffer;
        }

        @Override
        public List<Long> merge(List<Long> first, List<Long> second) {
            second.addAll(first);
            return second;
        }

        @Override
        public String finish(List<Long> buffer) {
            return buffer.stream().sorted().map(String::valueOf).collect(Collectors.joining());
        }
    }

    static final class WeightedSum extends Aggregator<Weighted, Double, Double> {
        @Override
        public Double zero() {
            return 0.0;
        }

        @Override
        public Double reduce(Double sum, Weighted input) {
            return input.value() == null ? sum : sum + input.value() * input.weight();
        }

        @Override
        public Double merge(Double first, Double second) {
            return first + second;
        }

        @Override
        public Double finish(Double sum) {
            return sum;
        }
    }

    @Test
    void callsLambdas() {
        UserDefinedFunction label =
                udf((Long id, String page) -> page == null ? null : page + id, DataTypes.StringType);
        assertThat(rows(visits.select(label.apply(col("id"), col("page")))))
                .isEqualTo("[home1] [cart1] [home2] [null]");
        assertThat(visits.select(label.withName("label").apply(col("id"), col("page")))
                        .columns())
                .containsExactly("label(id, page)");
        UserDefinedFunction wider = udf(
                (Span span) -> new Span(span.from() - 1, span.to() + 1), DataTypes.parse("STRUCT<from: INT, to: INT>"));
        assertThat(rows(users.limit(1).select(wider.apply(struct(col("id").as("to"), lit(0).as("from"))))))
                .isEqualTo("[[-1,2]]");
    }

    @Test
    void registersForSql() {
        session.udf().register("UPPER", (String text) -> text + "!", DataTypes.StringType);
        session.udf().register("digits", udaf(new Digits(), DataTypes.StringType));
        assertThat(rows(session.sql("SELECT upper('a'), digits(id) FROM range(3)")))
                .isEqualTo("[a!,012]");
        assertThat(rows(users.limit(1).select(call_udf("upper", col("plan"))))).isEqualTo("[pro!]");
        assertThat(condition(() -> session.sql("SELECT upper('a', 'b')")))
                .isEqualTo("WRONG_NUM_ARGS.WITHOUT_SUGGESTION");
    }

    @Test
    void callsAFunctionForEachRowEvenIfItsArgumentsNeverChange() {
        AtomicInteger calls = new AtomicInteger();
        UserDefinedFunction next = udf((Integer step) -> calls.addAndGet(step), DataTypes.IntegerType);
        assertThat(rows(users.select(next.apply(lit(1))))).isEqualTo("[1] [2] [3]");
        Column counted = next.asNondeterministic().apply(lit(1));
        assertThat(rows(users.select(counted.as("n")).filter("n > 4"))).isEqualTo("[5] [6]");
    }

    @Test
    void namesTheFunctionThatFails() {
        UserDefinedFunction length =
                udf((String page) -> page.length(), DataTypes.IntegerType).withName("len");
        assertThatThrownBy(visits.select(length.apply(col("page")))::collect)
                .hasMessageContaining("[FAILED_EXECUTE_UDF] The function len failed")
                .hasCauseInstanceOf(NullPointerException.class);
        assertThat(visits.select(when(col("page").isNotNull(), length.apply(col("page")))
                                .as("n"))
                        .filter("n = 4")
                        .count())
                .isEqualTo(3);
        assertThatThrownBy(users.select(udf(() -> "text", DataTypes.IntegerType).apply())::collect)
                .hasMessageContaining("a String is not a value of type INT");
    }

    @Test
    void callsFunctionsOfVectors() {
        UserDefinedFunction twice =
                vector_udf(batch -> doubled(batch).column(0), DataTypes.LongType, DataTypes.LongType);
        assertThat(rows(users.select(twice.apply(col("id"))))).isEqualTo("[2] [4] [8]");
        UserDefinedFunction mistyped = vector_udf(batch -> batch.column(0), DataTypes.StringType, DataTypes.LongType);
        assertThatThrownBy(users.select(mistyped.apply(col("id")))::collect).hasMessageContaining("stored as LONG");
    }

    @Test
    void aggregatesInGroupsWindowsAndOver() {
        Column digits = udaf(new Digits(), DataTypes.StringType).apply(col("id"));
        DataFrame numbers = session.range(0, 6, 1, 3);
        assertThat(sorted(numbers.groupBy(col("id").mod(2)).agg(digits))).isEqualTo("[0,024] [1,135]");
        assertThat(rows(numbers.limit(0).agg(digits))).isEqualTo("[]");
        assertThat(sorted(numbers.groupBy(window(timestamp_seconds(col("id")), "4 seconds", "2 seconds"))
                        .agg(digits.as("d"))
                        .select("d")))
                .isEqualTo("[0123] [01] [2345] [45]");
        assertThat(sorted(numbers.select(digits.over(Window.orderBy("id").rowsBetween(-2, 0)))))
                .isEqualTo("[012] [01] [0] [123] [234] [345]");
        assertThat(rows(visits.agg(udaf(new WeightedSum(), DataTypes.DoubleType).apply(col("seconds"), col("id")))))
                .isEqualTo("[38.0]");
    }

    @Test
    void mapsBatchesAndRows() {
        StructType one = DataTypes.parseSchema("n BIGINT");
        assertThat(rows(session.range(3).mapBatches(UserCodeTest::doubled, one).filter("n > 0")))
                .isEqualTo("[2] [4]");
        assertThat(rows(users.map(row -> row.getString(1).length(), one))).isEqualTo("[3] [4] [4]");
        assertThat(users.flatMap(row -> Collections.nCopies(row.getInt(0), Row.of(0)), one)
                        .count())
                .isEqualTo(7);
        assertThatThrownBy(users.mapBatches(batch -> batch, one)::collect)
                .hasMessageContaining("It gave 2 columns for [n]");
    }

    @Test
    void mapsWholeGroups() {
        session.conf().set("mullion.batch.size", 7);
        StructType sizes = DataTypes.parseSchema("key BIGINT, size INT, first BIGINT");
        DataFrame numbers = session.range(0, 100, 1, 4);
        assertThat(sorted(numbers.groupBy(col("id").mod(3))
                        .flatMapGroups(
                                (key, rows) -> List.of(Row.of(
                                        key.get(0), rows.size(), rows.getFirst().get(0))),
                                sizes)))
                .isEqualTo("[0,34,0] [1,33,1] [2,33,2]");
        assertThat(rows(numbers.groupBy().applyInBatches((key, rows) -> doubled(rows.slice(99, 1)), numbers.schema())))
                .isEqualTo("[198]");
    }

    private static Batch doubled(Batch batch) {
        long[] values = ((LongVector) batch.column(0)).values();
        return new Batch(
                batch.size(),
                new LongVector(
                        batch.size(), Arrays.stream(values).map(n -> 2 * n).toArray(), null));
    }
}
