package dev.mullion.stream.source;

import java.io.Serializable;

/** How fast a generator runs, by the wall clock. */
public record RateLimiterStrategy(double elementsPerSecond) implements Serializable {
    public RateLimiterStrategy {
        if (!(elementsPerSecond > 0)) {
            throw new IllegalArgumentException("A rate must be positive, not " + elementsPerSecond + ".");
        }
    }

    public static RateLimiterStrategy perSecond(double elements) {
        return new RateLimiterStrategy(elements);
    }

    /** As fast as the job takes them. */
    public static RateLimiterStrategy noOp() {
        return new RateLimiterStrategy(Double.POSITIVE_INFINITY);
    }
}
