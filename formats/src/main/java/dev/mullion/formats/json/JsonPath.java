package dev.mullion.formats.json;

import dev.mullion.columns.vector.Bytes;
import dev.mullion.columns.vector.BytesBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path of {@code get_json_object}, such as {@code $.items[*].name}. */
public final class JsonPath {
    private static final Pattern STEP =
            Pattern.compile("\\.\\s*([^.\\[]+)|\\s*\\['\\s*([^'?]+)'\\]|\\[(?:\\*|\\s*(\\d{1,18}))\\]");

    private sealed interface Step {}

    private record Key(Bytes name) implements Step {}

    private record Index(long position) implements Step {}

    private record Each() implements Step {}

    /** How the value at the path's end is written. */
    private enum Style {
        UNQUOTED,
        QUOTED,
        /** An array gives its elements, at any depth. */
        FLATTENED
    }

    private final List<Step> steps;

    private JsonPath(List<Step> steps) {
        this.steps = steps;
    }

    /** The path, or null if the text is none. As in Spark, the key {@code *} leads nowhere. */
    public static @Nullable JsonPath parse(String text) {
        if (!text.startsWith("$")) {
            return null;
        }
        List<Step> steps = new ArrayList<>();
        Matcher step = STEP.matcher(text);
        for (int at = 1; at < text.length(); at = step.end()) {
            if (!step.region(at, text.length()).lookingAt()) {
                return null;
            }
            String name = step.group(1) == null ? step.group(2) : step.group(1);
            if ("*".equals(name)) {
                return null;
            }
            steps.add(
                    name != null
                            ? new Key(Bytes.of(name))
                            : step.group(3) == null ? new Each() : new Index(Long.parseLong(step.group(3))));
        }
        return new JsonPath(steps);
    }

    /** Appends what the path finds, and tells whether it found anything. */
    boolean select(Tape tape, BytesBuilder out) {
        int start = out.position();
        boolean found = new Selection(tape, out, start).follow(Tape.ROOT, 0, Style.UNQUOTED);
        if (!found) {
            out.advanceTo(start);
        }
        return found;
    }

    private boolean isEach(int step) {
        return step < steps.size() && steps.get(step) instanceof Each;
    }

    private final class Selection {
        private final Tape tape;
        private final BytesBuilder out;
        private final int start;

        Selection(Tape tape, BytesBuilder out, int start) {
            this.tape = tape;
            this.out = out;
            this.start = start;
        }

        boolean follow(int token, int step, Style style) {
            if (step == steps.size()) {
                return write(token, style);
            }
            boolean isArray = tape.kind(token) == Tape.ARRAY;
            return switch (steps.get(step)) {
                case Key key -> tape.kind(token) == Tape.OBJECT && followKey(token, key.name(), step + 1, style);
                case Index index ->
                    isArray && followIndex(token, index.position(), step + 1, isEach(step + 1) ? Style.QUOTED : style);
                case Each each -> isArray && followEach(token, step + 1, style);
            };
        }

        private boolean write(int token, Style style) {
            if (style == Style.FLATTENED && tape.kind(token) == Tape.ARRAY) {
                return followElements(token, steps.size(), style) > 0;
            }
            separate();
            if (style == Style.UNQUOTED) {
                CompactJson.appendUnquoted(tape, token, out);
            } else {
                CompactJson.append(tape, token, out);
            }
            return true;
        }

        private boolean followKey(int object, Bytes name, int step, Style style) {
            for (int key = Tape.first(object); key < tape.next(object); key = tape.nextKey(key)) {
                int value = Tape.valueOf(key);
                if (tape.bytes(key).equals(name) && tape.kind(value) != Tape.NULL && follow(value, step, style)) {
                    return true;
                }
            }
            return false;
        }

        private boolean followIndex(int array, long position, int step, Style style) {
            int element = Tape.first(array);
            for (long i = 0; i < position && element < tape.next(array); i++) {
                element = tape.next(element);
            }
            return element < tape.next(array) && follow(element, step, style);
        }

        /** Two wildcards in a row flatten, and the outermost one drops the brackets around a single match. */
        private boolean followEach(int array, int step, Style style) {
            boolean flattens = isEach(step);
            int before = out.position();
            separate();
            int bracket = out.position();
            out.append((byte) '[');
            int matches = flattens
                    ? followElements(array, step + 1, Style.FLATTENED)
                    : followElements(array, step, style == Style.UNQUOTED ? Style.QUOTED : style);
            if (flattens || style == Style.QUOTED || matches > 1) {
                out.append((byte) ']');
            } else if (matches == 1) {
                byte[] text = out.reserve(0);
                System.arraycopy(text, bracket + 1, text, bracket, out.position() - bracket - 1);
                out.advanceTo(out.position() - 1);
            } else {
                out.advanceTo(before);
            }
            return matches > 0;
        }

        private int followElements(int array, int step, Style style) {
            int matches = 0;
            for (int element = Tape.first(array); element < tape.next(array); element = tape.next(element)) {
                matches += follow(element, step, style) ? 1 : 0;
            }
            return matches;
        }

        private void separate() {
            if (out.position() > start && out.reserve(0)[out.position() - 1] != '[') {
                out.append((byte) ',');
            }
        }
    }
}
