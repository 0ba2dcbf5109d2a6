package dev.mullion.function.general;

import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.INT;
import static dev.mullion.columns.type.ScalarType.STRING;
import static dev.mullion.columns.type.ScalarType.TINYINT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.function.evaluate.Evaluator;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.UnparsedValues;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What recorded answers cannot show: the shape of a bound expression, and values that SQL text cannot make. */
class BindingTest {
    private static final Column NUMBER = Column.fresh("n", INT, true);

    @Test
    void anIntColumnIsComparedWithALiteralWithoutACast() {
        Literal fraction = new Literal(new BigDecimal("2.5"), new DecimalType(2, 1));
        for (Literal bound : List.of(Literal.of(3L), Literal.of("3"), new Literal(3.0, DOUBLE), fraction)) {
            assertThat(Calls.call("<", NUMBER, bound).children()).containsExactly(NUMBER, Literal.of(3));
        }
        assertThat(Calls.call("<", fraction, NUMBER).children()).containsExactly(Literal.of(2), NUMBER);
    }

    @Test
    void aLiteralBeyondTheColumnsTypeIsComparedInTheWiderOne() {
        Vector rows = Values.toVector(INT, List.of(0, Integer.MAX_VALUE));
        assertThat(Calls.valuesOf(Calls.call("<", NUMBER, Literal.of(1L << 32)), NUMBER, rows))
                .containsExactly(true, true);
    }

    @Test
    void aCastThatKeepsTheStoredValuesGivesTheSameVector() {
        Column small = Column.fresh("y", TINYINT, false);
        Batch rows = new Batch(2, Values.toVector(TINYINT, List.of(1, 2)));
        Evaluator evaluator = new Evaluator(List.of(Calls.cast(small, INT)), List.of(small), new UnparsedValues());
        assertThat(evaluator.evaluate(rows).column(0)).isSameAs(rows.column(0));
    }

    @Test
    void deeplyNestedCallsThatRepeatAnArgumentStaySmallAndEqual() {
        assertThat(nestedNullifs()).isEqualTo(nestedNullifs());
        assertThat(Calls.valuesOf(nestedNullifs(), NUMBER, Values.toVector(INT, List.of(0, 59, 60))))
                .containsExactly(null, null, 60);
    }

    private static Expression nestedNullifs() {
        Expression value = NUMBER;
        for (int level = 0; level < 60; level++) {
            value = Calls.call("nullif", value, Literal.of(level));
        }
        return value;
    }

    @Test
    void whatIsStoredUnderANullArrayCannotFailACast() {
        Column texts = Column.fresh("a", new ArrayType(STRING, true), true);
        Vector rows = Values.toVector(texts.type(), List.of(List.of("no number"), List.of("7")))
                .withNulls(new boolean[] {true, false});
        assertThat(Calls.valuesOf(Calls.cast(texts, new ArrayType(INT, true)), texts, rows))
                .containsExactly(null, List.of(7));
    }

    @Test
    void mapsAreReadCastAndPrinted() {
        Column maps = Column.fresh("m", new MapType(INT, STRING, true), true);
        Vector rows = Values.toVector(
                maps.type(), Arrays.asList(List.of(List.of(1, "10"), Arrays.asList(2, null)), List.of(), null));
        assertThat(Calls.valuesOf(Calls.call("getitem", maps, Literal.of("1")), maps, rows))
                .containsExactly("10", null, null);
        assertThat(Calls.valuesOf(Calls.call("element_at", maps, Literal.of(1L)), maps, rows))
                .containsExactly("10", null, null);
        Expression converted = Calls.cast(maps, new MapType(STRING, DOUBLE, true));
        assertThat(Calls.valuesOf(Calls.cast(converted, STRING), maps, rows))
                .containsExactly("{1 -> 10.0, 2 -> null}", "{}", null);
    }

    @Test
    void aRegularExpressionThatRecursesTooDeepIsAnErrorThatNamesIt() {
        Expression match = Calls.call("rlike", Literal.of("ab".repeat(1_000_000)), Literal.of("(a|b)*c"));
        assertThatThrownBy(() -> Calls.valueOf(match)).hasMessageContainingAll("LIMIT_EXCEEDED", "(a|b)*c");
    }
}
