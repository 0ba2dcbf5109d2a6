package dev.mullion.function.general;

import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.type.ScalarType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.expression.Literal;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jspecify.annotations.Nullable;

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
    Arbitrary<String> escapes() {
        return Arbitraries.of("a", "Z9", "-_.*", "~/", " ", "+", "%", "%2", "%41", "%c3", "%A9", "%C3%A9", "数")
                .list()
                .ofMaxSize(8)
                .map(pieces -> String.join("", pieces));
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

    @Property(seed = "4", tries = 3000)
    void numbersAreGroupedAsByDecimalFormat(@ForAll("doubles") double real, @ForAll long whole, @ForAll byte seed) {
        int places = Math.abs(seed % 21);
        DecimalFormat format = new DecimalFormat("#,##0", DecimalFormatSymbols.getInstance(Locale.US));
        format.setMinimumFractionDigits(places);
        format.setMaximumFractionDigits(places);
        Literal decimal = new Literal(BigDecimal.valueOf(whole, 4), new DecimalType(22, 4));
        for (Literal number : List.of(new Literal(real, DOUBLE), Literal.of(whole), decimal)) {
            assertThat(Calls.valueOf(Calls.call("format_number", number, Literal.of(places))))
                    .isEqualTo(format.format(number.value()));
        }
    }

    @Property(seed = "5", tries = 3000)
    void urlsAreEscapedAsByTheJdk(@ForAll("escapes") String text) {
        assertThat(Calls.valueOf(Calls.call("url_encode", Literal.of(text))))
                .isEqualTo(URLEncoder.encode(text, StandardCharsets.UTF_8));
        String decoded;
        try {
            decoded = URLDecoder.decode(text, StandardCharsets.UTF_8);
        } catch (IllegalArgumentException broken) {
            decoded = null;
        }
        assertThat(Calls.valueOf(Calls.call("try_url_decode", Literal.of(text))))
                .isEqualTo(decoded);
    }

    @Property(seed = "6", tries = 2000)
    void lengthAndTrimCountCharacters(@ForAll("escapes") String text) {
        assertThat(Calls.valueOf(Calls.call("length", Literal.of(text)))).isEqualTo(text.length());
        assertThat(Calls.valueOf(Calls.call("rtrim", Literal.of("%数a"), Literal.of(text))))
                .isEqualTo(text.replaceFirst("[%数a]+$", ""));
    }

    /** Short arrays are compared, and long ones are hashed. */
    @Property(seed = "7", tries = 300)
    void arraysOfAnyLengthLoseTheirDuplicates(@ForAll long seed) {
        Map.<DataType, List<@Nullable Object>>of(
                        ScalarType.STRING,
                        Arrays.asList(null, "", "a", "aba", "aca", "数"),
                        ScalarType.INT,
                        Arrays.asList(null, 0, -1, 1),
                        DOUBLE,
                        Arrays.asList(null, 0.0, -0.0, Double.NaN))
                .forEach((type, values) -> {
                    List<@Nullable Object> elements = new ArrayList<>();
                    new Random(seed)
                            .ints(Math.floorMod(seed, 40), 0, values.size())
                            .forEach(i -> elements.add(values.get(i)));
                    assertThat(Calls.valueOf(
                                    Calls.call("array_distinct", new Literal(elements, new ArrayType(type, true)))))
                            .isEqualTo(new ArrayList<>(new LinkedHashSet<>(elements)));
                });
    }

    @Property(seed = "3", tries = 5000)
    void likeMatchesAsItsRegularExpression(@ForAll("texts") String text, @ForAll("patterns") String pattern) {
        assertThat(Calls.valueOf(Calls.call("like", Literal.of(text), Literal.of(pattern))))
                .isEqualTo(text.matches(pattern.replace("%", ".*").replace('_', '.')));
    }
}
