package dev.mullion.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mullion.formats.text.Utf8Check;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts one JSON text after another on a tape, on one thread. */
final class Scanner {
    private final Tape tape = new Tape();
    private final PlainScanner plain = new PlainScanner(tape);
    private final Utf8Check utf8 = new Utf8Check();
    private final Set<Extension> extensions;
    private final boolean refusesRest;
    private final boolean repairs;
    private @Nullable FullScanner full;

    /**
     * @param refusesRest whether anything after the first value is a fault
     * @param repairs whether bytes that are not UTF-8 become U+FFFD, and are no fault
     */
    Scanner(Set<Extension> extensions, boolean refusesRest, boolean repairs) {
        this.extensions = extensions;
        this.refusesRest = refusesRest;
        this.repairs = repairs;
    }

    /** As Spark's functions read. */
    static Scanner ofArguments(Set<Extension> extensions) {
        return new Scanner(extensions, false, true);
    }

    Tape tape() {
        return tape;
    }

    /** Gives false if the text is blank, and raises {@link BadJson} if it is not JSON. */
    boolean scan(byte[] text, int start, int end) {
        int after = plain.scan(text, start, end);
        boolean isPlain = after != PlainScanner.GIVEN_UP && (!refusesRest || isBlank(text, after, end));
        int invalid = isPlain && !plain.mayExceedAscii() ? -1 : utf8.firstInvalid(text, start, end);
        if (invalid < 0) {
            return isPlain || (!isBlank(text, start, end) && scanFully(text, start, end));
        }
        if (!repairs) {
            throw new BadJson(BadJson.Fault.ENCODING, invalid - start, "the text is not valid UTF-8");
        }
        byte[] repaired = new String(text, start, end - start, UTF_8).getBytes(UTF_8);
        return scan(repaired, 0, repaired.length);
    }

    /** Whether the text starts with a value, which is then on the tape. */
    boolean tryScan(byte[] text, int start, int end) {
        try {
            return scan(text, start, end);
        } catch (BadJson e) {
            return false;
        }
    }

    static boolean isBlank(byte[] text, int start, int end) {
        int at = start;
        while (at < end && PlainScanner.isSpace(text[at])) {
            at++;
        }
        return at == end;
    }

    private boolean scanFully(byte[] text, int start, int end) {
        // UTF-16 and UTF-32 give an opening bracket a zero byte.
        if (end - start > 1 && (text[start] == 0 || text[start + 1] == 0)) {
            throw new BadJson(BadJson.Fault.ENCODING, 0, "the text has zero bytes, so it is hardly UTF-8");
        }
        if (full == null) {
            full = new FullScanner(extensions, tape);
        }
        return full.scan(text, start, end, refusesRest);
    }
}
