package dev.mullion.function.general;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.setting.Settings;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.BindContext;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.OnFailure;
import dev.mullion.function.kernel.UnparsedValues;
import dev.mullion.time.Zone;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** A long column, whose bad values are screened out, must give what its values give one by one. */
class ScreenedTest {
    private static final List<String> PIECES = List.of(
            "",
            " ",
            "\t",
            "\u007f",
            "-",
            "+",
            ".",
            "0",
            "1",
            "12",
            "99999999999",
            "e",
            "E3",
            "d",
            "F",
            "0x",
            "1p3",
            "NaN",
            "nan",
            "inf",
            "Infinity",
            "yes",
            "t",
            "é",
            "2024",
            "-02",
            "-29",
            " 13:45",
            "2024-02-29");

    private final Random random = new Random(1);

    @Test
    void castsFromText() {
        List<@Nullable Object> texts = new ArrayList<>(List.of("bad"));
        for (int i = 0; i < 3000; i++) {
            texts.add(
                    i % 50 == 0
                            ? null
                            : random.ints(1 + i % 4, 0, PIECES.size())
                                    .mapToObj(PIECES::get)
                                    .collect(Collectors.joining()));
        }
        BindContext lenient = new BindContext(Settings.DEFAULTS.with(Settings.ANSI, "false"), Zone.UTC, 0);
        Column text = Column.fresh("text", ScalarType.STRING, true);
        for (DataType type : List.of(
                ScalarType.BOOLEAN,
                ScalarType.INT,
                ScalarType.BIGINT,
                ScalarType.FLOAT,
                ScalarType.DOUBLE,
                new DecimalType(10, 2),
                ScalarType.DATE,
                ScalarType.TIMESTAMP,
                ScalarType.TIMESTAMP_NTZ)) {
            assertSameAsOneByOne(Casts.orNull(text, type, Calls.CONTEXT), text, texts);
            assertSameAsOneByOne(Casts.explicit(text, type, lenient), text, texts);
        }
        assertSameAsOneByOne(Calls.call("try_to_timestamp", text, Literal.of("yyyy-MM-dd")), text, texts);
    }

    @Test
    void arithmeticAtTheEdgesOfEachType() {
        Map<DataType, List<Object>> edges = Map.of(
                ScalarType.TINYINT,
                List.of(-128, -1, 0, 1, 2, 64, 127),
                ScalarType.INT,
                List.of(Integer.MIN_VALUE, -1, 0, 1, 2, 1 << 30, Integer.MAX_VALUE),
                ScalarType.BIGINT,
                List.of(Long.MIN_VALUE, -1L, 0L, 1L, 2L, 1L << 62, Long.MAX_VALUE),
                ScalarType.DOUBLE,
                List.of(-0.0, 0.0, Double.MIN_VALUE, Double.NaN, 1.0),
                new DecimalType(5, 0),
                List.of(BigDecimal.ZERO, BigDecimal.TEN));
        edges.forEach((type, values) -> {
            Column column = Column.fresh("number", type, true);
            List<@Nullable Object> rows = new ArrayList<>();
            Collections.nCopies(40, values).forEach(rows::addAll);
            rows.add(null);
            for (String function : List.of("try_add", "try_subtract", "try_multiply", "try_divide", "try_mod")) {
                values.forEach(value ->
                        assertSameAsOneByOne(Calls.call(function, new Literal(value, type), column), column, rows));
            }
            assertSameAsOneByOne(Casts.orNull(column, ScalarType.SMALLINT, Calls.CONTEXT), column, rows);
        });
    }

    @Test
    void countsEachUnparsedValueOnceAndExplainsTheFirst() {
        Column text = Column.fresh("text", ScalarType.STRING, true);
        List<@Nullable Object> texts = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            texts.addAll(Arrays.asList("2024-02-29", null, "day " + i));
        }
        UnparsedValues unparsed = new UnparsedValues();
        Expression date = Casts.convert(text, ScalarType.DATE, Calls.CONTEXT, OnFailure.COUNTED_NULL);
        Batch dates = new Evaluator(List.of(date), List.of(text), unparsed)
                .evaluate(new Batch(texts.size(), Values.toVector(text.type(), texts)));
        assertThat(Values.get(dates.column(0), 297, ScalarType.DATE)).isNotNull();
        assertThat(unparsed.count()).isEqualTo(100);
        assertThat(unparsed.example().orElseThrow()).contains("'day 0'");
    }

    private static void assertSameAsOneByOne(Expression call, Column column, List<@Nullable Object> rows) {
        List<@Nullable Object> together = Calls.valuesOf(call, column, Values.toVector(column.type(), rows));
        for (int row = 0; row < rows.size(); row++) {
            assertThat(together.subList(row, row + 1))
                    .as("%s of '%s'", call.type(), rows.get(row))
                    .isEqualTo(
                            Calls.valuesOf(call, column, Values.toVector(column.type(), rows.subList(row, row + 1))));
        }
    }
}
