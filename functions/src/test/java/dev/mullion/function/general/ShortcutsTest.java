package dev.mullion.function.general;

import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.type.DecimalType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.expression.Literal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The quick ways to print, round and match must give what the JDK's general ones give. */
class ShortcutsTest {
    /** Doubles as people write them, with few digits, and their neighbours, which need all. */
    @Provide
    Arbitrary<Double> doubles() {
        return Arbitraries.randomValue(random -> {
            double written = BigDecimal.valueOf(random.nextLong() >> random.nextInt(Long.SIZE), random.nextInt(12))
                    .doubleValue();
            return random.nextInt(4) == 0 ? Math.nextUp(written) : written;
        });
    }

    @Provide
    Arbitrary<String> texts() {
        return Arbitraries.strings().withChars("ab数").ofMaxLength(6);
    }

    @Provide
    Arbitrary<String> patterns() {
        return Arbitraries.strings().withChars("a数%_").ofMaxLength(5);
    }

    @Property(seed = "1", tries = 5000)
    void numbersPrintAsInJava(@ForAll("doubles") double real, @ForAll long whole) {
        assertThat(Casts.text(new Literal(real, DOUBLE), Calls.CONTEXT)).isEqualTo(Double.toString(real));
        assertThat(Casts.text(Literal.of(whole), Calls.CONTEXT)).isEqualTo(Long.toString(whole));
    }

    @Property(seed = "2", tries = 5000)
    void aDoubleIsRoundedByItsShortestDecimalForm(@ForAll("doubles") double value, @ForAll byte seed) {
        int places = seed % 12;
        Literal number = new Literal(value, DOUBLE);
        BigDecimal shortest = BigDecimal.valueOf(value);
        assertThat(Calls.valueOf(Calls.call("round", number, Literal.of(places))))
                .isEqualTo(shortest.setScale(places, RoundingMode.HALF_UP).doubleValue());
        assertThat(Calls.valueOf(Calls.call("bround", number, Literal.of(places))))
                .isEqualTo(shortest.setScale(places, RoundingMode.HALF_EVEN).doubleValue());
        assertThat(Calls.valueOf(Calls.cast(number, new DecimalType(38, Math.abs(places)))))
                .isEqualTo(shortest.setScale(Math.abs(places), RoundingMode.HALF_UP));
    }

    @Property(seed = "3", tries = 5000)
    void likeMatchesAsItsRegularExpression(@ForAll("texts") String text, @ForAll("patterns") String pattern) {
        assertThat(Calls.valueOf(Calls.call("like", Literal.of(text), Literal.of(pattern))))
                .isEqualTo(text.matches(pattern.replace("%", ".*").replace('_', '.')));
    }
}
