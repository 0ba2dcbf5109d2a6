package dev.mullion.formats.lines;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.Bytes;
import dev.mullion.formats.ReadErrors;
import dev.mullion.formats.SizeLimit;
import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.util.regex.Pattern;
import java.util.zip.ZipException;

/** The words for what can be wrong with any file of text. */
public final class TextErrors {
    public static final Condition MALFORMED =
            new Condition("MALFORMED_RECORD_IN_PARSING", "22023").sub("WITHOUT_SUGGESTION");
    public static final Condition UNREADABLE = ReadErrors.FAILED_READ_FILE.sub("NO_HINT");
    public static final String TO_ALLOW = "To read past malformed rows, set the option mode to PERMISSIVE or"
            + " DROPMALFORMED, or SET mullion.read.mode=permissive.";
    public static final String TO_GET_NULL = "To get NULL for what cannot be read, set the option mode to PERMISSIVE.";
    public static final String TO_DECODE =
            "Name the file's encoding with the option encoding, such as 'GBK', 'windows-1252' or 'UTF-16'.";
    private static final int SHOWN_CHARACTERS = 60;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private TextErrors() {}

    public static MullionException unreadable(TextFile file, IOException failure) {
        if (failure instanceof CharacterCodingException) {
            return UNREADABLE
                    .error("Cannot read %s: it is not valid %s.", file.name(), file.encoding())
                    .hint(TO_DECODE);
        }
        if (file.isGzip() && (failure instanceof EOFException || failure instanceof ZipException)) {
            return UNREADABLE
                    .error("Cannot read %s: it is cut short, damaged or not in gzip format.", file.name())
                    .causedBy(failure);
        }
        return ReadErrors.of(file.file(), failure);
    }

    public static MullionException notText(TextFile file) {
        return UNREADABLE
                .error("Cannot read %s: it does not start with %s text.", file.name(), file.encoding())
                .hint(TO_DECODE);
    }

    public static MullionException tooLong(TextFile file, long offset, SizeLimit limit) {
        return Condition.LIMIT_EXCEEDED.error("%s: a record may have at most %s.", place(file, offset), limit);
    }

    public static String place(TextFile file, long offset) {
        return file.name() + ", line " + file.placeOf(offset).line();
    }

    /** As {@link #shown(String)}, without decoding all of a long value. */
    public static String shown(Bytes value) {
        int length = Math.min(value.length(), 4 * (SHOWN_CHARACTERS + 1));
        return shown(new Bytes(value.array(), value.start(), value.start() + length).toString());
    }

    /** In quotes, cut short, and with no control character that a terminal could act on. */
    public static String shown(String value) {
        String start = value.length() > SHOWN_CHARACTERS ? value.substring(0, SHOWN_CHARACTERS) + "…" : value;
        return "'"
                + CONTROL.matcher(start.replace("\t", "\\t").replace("\n", "\\n"))
                        .replaceAll("?") + "'";
    }
}
