package dev.mullion.extreme;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded choices, and damage to text. */
final class Draws {
    private static final List<String> INTRUDERS = List.of(
            "0 9 - + . , : ' \" \\ % $ [ ] ( ) { } < > * é 😀 \0 \n e999999999 2147483647 2147483648 -9223372036854775808"
                    .split(" "));

    private final SplittableRandom random;

    Draws(long seed) {
        random = new SplittableRandom(seed);
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    <T> T among(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** One of some choices with spaces between them. */
    String word(String choices) {
        return among(List.of(choices.split(" ")));
    }

    /** From one to so many parts. */
    String joined(int most, String separator, Supplier<String> part) {
        return Stream.generate(part).limit(1 + below(most)).collect(Collectors.joining(separator));
    }

    /** The text with a stretch of it dropped, doubled, replaced or repeated thousands of times. */
    String damaged(String text) {
        int start = below(text.length() + 1);
        int end = Math.min(text.length(), start + below(4));
        String stretch = text.substring(start, end);
        String other = switch (below(12)) {
            case 0, 1 -> "";
            case 2 -> stretch + stretch;
            case 3 -> stretch.repeat(below(40));
            case 4 -> stretch.repeat(5000);
            case 5 -> "9".repeat(below(45));
            case 6 -> stretch + among(INTRUDERS);
            default -> among(INTRUDERS);
        };
        return text.substring(0, start) + other + (oneIn(10) ? "" : text.substring(end));
    }

    /** The bytes with one of them changed, and now and then cut short. */
    byte[] damaged(byte[] bytes) {
        byte[] changed = Arrays.copyOf(bytes, oneIn(4) ? below(bytes.length + 1) : bytes.length);
        if (changed.length > 0) {
            changed[below(Math.min(changed.length, oneIn(2) ? 16 : 256))] =
                    (byte) (int) among(List.of(0, 1, 127, 128, 255, below(256)));
        }
        return changed;
    }
}
