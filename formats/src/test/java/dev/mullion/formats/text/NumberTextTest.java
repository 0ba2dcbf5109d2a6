package dev.mullion.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Random;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class NumberTextTest {
    private static final String REFUSED = "refused";

    private interface Parser {
        Object parse(byte[] text, int start, int end);
    }

    @Test
    void integersAgreeWithTheJdk() {
        agree("0123456789012345678901234567890123456789-+.é", 21, NumberText::parseLong, Long::parseLong);
        agree("01234567890123456789-/:", 11, NumberText::parseInt, Integer::parseInt);
        assertThat(parse(NumberText::parseLong, " -9223372036854775808\t")).isEqualTo(Long.MIN_VALUE);
        assertThat(parse(NumberText::parseLong, "9223372036854775808")).isEqualTo(REFUSED);
    }

    @Test
    void fractionsAreDroppedOnlyOnRequest() {
        assertThat(parse(NumberText::parseTruncatedLong, "-12.9")).isEqualTo(-12L);
        assertThat(parse(NumberText::parseTruncatedLong, "1.2e3")).isEqualTo(REFUSED);
        assertThat(parse(NumberText::parseLong, "12.0")).isEqualTo(REFUSED);
    }

    @Test
    void floatingPointAgreesWithTheJdk() {
        agree("01234567890123456789...-ed é", 9, NumberText::parseDouble, Double::parseDouble);
        agree("01234567890123456789.", 22, NumberText::parseDouble, Double::parseDouble);
        agree("01234567890123456789..-ef", 12, NumberText::parseFloat, Float::parseFloat);
    }

    @Test
    void specialValuesTakeAnyLetterCase() {
        assertThat(parse(NumberText::parseDouble, " -INF ")).isEqualTo(Double.NEGATIVE_INFINITY);
        assertThat(parse(NumberText::parseDouble, "+infinity")).isEqualTo(Double.POSITIVE_INFINITY);
        assertThat(parse(NumberText::parseFloat, "nan")).isEqualTo(Float.NaN);
        assertThat(parse(NumberText::parseDouble, "infinite")).isEqualTo(REFUSED);
        assertThat(parse(NumberText::parseDouble, "e3NaN")).isEqualTo(REFUSED);
        assertThat(parse(NumberText::parseFloat, "-e3Infinity")).isEqualTo(REFUSED);
    }

    @Test
    void decimalsAgreeWithBigDecimal() {
        for (int[] type : new int[][] {{1, 0}, {3, 3}, {5, 2}, {18, 4}, {38, 0}, {38, 20}}) {
            Parser parser = (text, start, end) -> NumberText.parseWideDecimal(text, start, end, type[0], type[1])
                    .toDecimal(type[1]);
            Function<String, Object> oracle = text -> {
                BigDecimal rounded = new BigDecimal(text).setScale(type[1], RoundingMode.HALF_UP);
                return rounded.precision() > type[0] ? REFUSED : rounded;
            };
            agree("0009995.-e", 5, parser, oracle);
            agree("0123456789012345678901234567899999.", 44, parser, oracle);
        }
    }

    @Test
    void hugeExponentsAreSettledWithoutExpandingThem() {
        Parser parser = (text, start, end) ->
                NumberText.parseWideDecimal(text, start, end, 10, 2).low();
        assertThat(parse(parser, "0e999999999999999999999")).isEqualTo(0L);
        assertThat(parse(parser, "7e-999999999999999999999")).isEqualTo(0L);
        assertThat(parse(parser, "7e999999999999999999999")).isEqualTo(REFUSED);
    }

    @Test
    void booleansHaveFiveSpellingsEach() {
        assertThat(parse(BooleanText::parse, " YES ")).isEqualTo(true);
        assertThat(parse(BooleanText::parse, "f")).isEqualTo(false);
        assertThat(parse(BooleanText::parse, "on")).isEqualTo(REFUSED);
    }

    private static void agree(String alphabet, int maxLength, Parser parser, Function<String, Object> oracle) {
        Random random = new Random(1);
        for (int i = 0; i < 10_000; i++) {
            StringBuilder text = new StringBuilder();
            for (int length = random.nextInt(maxLength + 1); length > 0; length--) {
                text.append(alphabet.charAt(random.nextInt(alphabet.length())));
            }
            Object expected;
            try {
                expected = oracle.apply(text.toString());
            } catch (NumberFormatException e) {
                expected = REFUSED;
            }
            assertThat(parse(parser, text.toString())).as("'%s'", text).isEqualTo(expected);
        }
    }

    /** Parses the text among other digits, which must not leak in. */
    private static Object parse(Parser parser, String text) {
        try {
            return parser.parse(("7" + text + "77777777").getBytes(UTF_8), 1, 1 + text.getBytes(UTF_8).length);
        } catch (BadText e) {
            return REFUSED;
        }
    }
}
