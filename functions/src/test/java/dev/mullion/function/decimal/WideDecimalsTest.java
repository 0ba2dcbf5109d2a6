package dev.mullion.function.decimal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mullion.columns.type.DecimalType;
import dev.mullion.columns.vector.Int128;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WideDecimalsTest {
    private final Random random = new Random(1);

    @Test
    void scalesAndDividesAsBigDecimalDoes() {
        for (int trial = 0; trial < 50_000; trial++) {
            Int128 value = random.nextInt(4) == 0 ? Int128.of(word()) : new Int128(word(), word());
            long factor = word();
            long divisor = word();
            if (divisor == 0 || divisor == Long.MIN_VALUE) {
                continue;
            }
            RoundingMode mode = List.of(
                            RoundingMode.HALF_UP, RoundingMode.HALF_EVEN, RoundingMode.FLOOR, RoundingMode.CEILING)
                    .get(trial % 4);
            BigInteger exact = value.toDecimal(0)
                    .multiply(BigDecimal.valueOf(factor))
                    .divide(BigDecimal.valueOf(divisor), 0, mode)
                    .toBigInteger();
            Int128 scaled = WideDecimals.scale(value, factor, divisor, mode);
            if (scaled == null) {
                assertThat(exact.abs()).isGreaterThan(BigInteger.TEN.pow(DecimalType.MAX_PRECISION));
            } else {
                assertThat(scaled.toBigInteger()).isEqualTo(exact);
            }
            assertThat(WideDecimals.remainder(value, divisor))
                    .isEqualTo(value.toBigInteger()
                            .remainder(BigInteger.valueOf(divisor))
                            .longValue());
        }
    }

    /** Runs of ones and of zeros are where carries and guessed digits go wrong. */
    private long word() {
        long bit = 1L << random.nextInt(Long.SIZE);
        return random.nextBoolean()
                ? random.nextLong() >> random.nextInt(Long.SIZE)
                : bit - (1L << random.nextInt(Long.SIZE)) + random.nextInt(-1, 2);
    }
}
