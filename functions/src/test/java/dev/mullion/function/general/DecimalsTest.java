package dev.mullion.function.general;

import static dev.mullion.columns.type.ScalarType.BIGINT;
import static dev.mullion.columns.type.ScalarType.DOUBLE;
import static dev.mullion.columns.type.ScalarType.STRING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.type.DecimalType;
import dev.mullion.function.cast.Casts;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import dev.mullion.function.kernel.OnFailure;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The paths on longs and on 128 bits must both give what BigDecimal gives. */
class DecimalsTest {
    /** Decimals of every type. Short values in wide types, runs of nines and exact halves are all frequent. */
    @Provide
    Arbitrary<Literal> decimals() {
        return Arbitraries.randomValue(random -> {
            int precision = 1 + random.nextInt(DecimalType.MAX_PRECISION);
            int scale = random.nextInt(1 + (random.nextBoolean() ? precision : Math.min(precision, 4)));
            int digits = random.nextBoolean() ? precision : 1 + random.nextInt(precision);
            BigInteger limit = BigInteger.TEN.pow(digits);
            BigInteger unscaled = switch (random.nextInt(8)) {
                case 0 -> limit.subtract(BigInteger.ONE);
                case 1 -> limit.shiftRight(1);
                case 2 -> BigInteger.ONE.shiftLeft(63).mod(limit);
                default -> new BigInteger(130, random).mod(limit);
            };
            return new Literal(
                    new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), scale),
                    new DecimalType(precision, scale));
        });
    }

    @Property(seed = "1", tries = 3000)
    void sumsAndProductsAreExactUntilTheyAreRounded(@ForAll("decimals") Literal a, @ForAll("decimals") Literal b) {
        assertRoundsTo(Calls.call("try_add", a, b), number(a).add(number(b)));
        assertRoundsTo(Calls.call("try_subtract", a, b), number(a).subtract(number(b)));
        assertRoundsTo(Calls.call("try_multiply", a, b), number(a).multiply(number(b)));
    }

    @Property(seed = "2", tries = 3000)
    void quotientsAndRemaindersAreExactUntilTheyAreRounded(
            @ForAll("decimals") Literal a, @ForAll("decimals") Literal b) {
        if (number(b).signum() == 0) {
            assertThatThrownBy(() -> Calls.valueOf(Calls.call("/", a, b))).hasMessageContaining("DIVIDE_BY_ZERO");
            assertThatThrownBy(() -> Calls.valueOf(Calls.call("%", a, b))).hasMessageContaining("REMAINDER_BY_ZERO");
            return;
        }
        assertRoundsTo(Calls.call("try_divide", a, b), number(a).divide(number(b), 50, RoundingMode.DOWN));
        assertRoundsTo(Calls.call("%", a, b), number(a).remainder(number(b)));
        assertThat(Calls.valueOf(Calls.call("div", a, b)))
                .isEqualTo(number(a).divideToIntegralValue(number(b)).longValue());
    }

    @Property(seed = "3", tries = 3000)
    void castsKeepOrRoundTheValue(@ForAll("decimals") Literal value, @ForAll("decimals") Literal other) {
        BigDecimal number = number(value);
        assertRoundsTo(Casts.orNull(value, other.type(), Calls.CONTEXT), number);
        assertRoundsTo(Casts.orNull(Literal.of(number.toString()), other.type(), Calls.CONTEXT), number);
        assertThat(Calls.valueOf(Calls.cast(value, STRING))).isEqualTo(number.toPlainString());
        assertThat(Calls.valueOf(Calls.cast(value, DOUBLE))).isEqualTo(number.doubleValue());
        assertThat(Calls.valueOf(Casts.orNull(value, BIGINT, Calls.CONTEXT)))
                .isEqualTo(number.toBigInteger().bitLength() < Long.SIZE ? (Object) number.longValue() : null);
    }

    @Property(seed = "4")
    void signsChangeWithoutLosingDigits(@ForAll("decimals") Literal value) {
        assertThat(Calls.valueOf(Calls.call("negative", value)))
                .isEqualTo(number(value).negate());
        assertThat(Calls.valueOf(Calls.call("abs", value)))
                .isEqualTo(number(value).abs());
    }

    @Property(seed = "5", tries = 3000)
    void eachRoundingFunctionHasItsMode(@ForAll("decimals") Literal value, @ForAll byte seed) {
        int places = seed % 22;
        Map.of(
                        "round",
                        RoundingMode.HALF_UP,
                        "bround",
                        RoundingMode.HALF_EVEN,
                        "floor",
                        RoundingMode.FLOOR,
                        "ceil",
                        RoundingMode.CEILING)
                .forEach((function, mode) -> assertRoundsTo(
                        ((Call) Calls.call(function, value, Literal.of(places))).onFailure(OnFailure.NULL),
                        number(value).setScale(places, mode)));
    }

    /** The expression gives the exact value rounded to its type, or null if the type is too small. */
    private static void assertRoundsTo(Expression expression, BigDecimal exact) {
        DecimalType type = (DecimalType) expression.type();
        BigDecimal rounded = exact.setScale(type.scale(), RoundingMode.HALF_UP);
        assertThat(Calls.valueOf(expression)).isEqualTo(rounded.precision() <= type.precision() ? rounded : null);
    }

    private static BigDecimal number(Literal decimal) {
        return (BigDecimal) decimal.value();
    }
}
