package dev.mullion.manual;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A fenced block of code.
 *
 * @param place its page and line
 * @param file the name after {@code file=} on the fence. Such a block is saved, for a later sample to use.
 * @param output what the page says that it prints
 */
record Sample(
        String place,
        String language,
        @Nullable String file,
        String code,
        @Nullable String output) {
    static Sample of(String place, String fence, String code) {
        String[] parts = fence.split(" file=");
        return new Sample(place, parts[0], parts.length > 1 ? parts[1] : null, code, null);
    }

    Sample printing(String text) {
        return new Sample(place, language, file, code, text);
    }

    Sample withCode(String other) {
        return new Sample(place, language, file, other, output);
    }

    /** Each command of a shell's block, and any other block as a whole. */
    List<Sample> steps() {
        if (file != null) {
            return List.of(this);
        }
        return switch (language) {
            case "sh" ->
                code.replace("\\\n", "")
                        .lines()
                        .filter(line -> !line.isBlank() && !line.startsWith("#"))
                        .map(this::withCode)
                        .toList();
            case "console" ->
                Stream.of(code.replace("\\\n", "").split("(?m)^\\$ "))
                        .filter(exchange -> !exchange.isEmpty())
                        .map(exchange -> exchange.split("\n", 2))
                        .map(lines -> new Sample(place, "sh", null, lines[0], lines[1]))
                        .toList();
            default -> List.of(this);
        };
    }

    @Override
    public String toString() {
        return place + " " + code.lines().findFirst().orElse("");
    }
}
