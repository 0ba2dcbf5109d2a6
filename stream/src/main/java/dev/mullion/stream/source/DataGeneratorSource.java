package dev.mullion.stream.source;

import dev.mullion.stream.function.GeneratorFunction;
import dev.mullion.stream.type.TypeInformation;
import java.io.Serializable;

/** The elements that a function makes of the numbers from 0 up to {@code count}. */
public record DataGeneratorSource<T>(GeneratorFunction<Long, T> function, long count, RateLimiterStrategy rate)
        implements Serializable {
    public DataGeneratorSource {
        if (count < 0) {
            throw new IllegalArgumentException("A generator's count cannot be negative: " + count + ".");
        }
    }

    public DataGeneratorSource(GeneratorFunction<Long, T> function, long count) {
        this(function, count, RateLimiterStrategy.noOp());
    }

    public DataGeneratorSource(GeneratorFunction<Long, T> function, long count, TypeInformation<T> type) {
        this(function, count);
    }

    public DataGeneratorSource(
            GeneratorFunction<Long, T> function, long count, RateLimiterStrategy rate, TypeInformation<T> type) {
        this(function, count, rate);
    }
}
