package dev.mullion.connect.value;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import java.util.Locale;
import java.util.regex.Pattern;

/** Errors for requests that the server cannot follow. */
public final class Refusals {
    public static final Condition INVALID_HANDLE = new Condition("INVALID_HANDLE", "HY000");
    public static final Condition INVALID_PLAN = new Condition("INVALID_PLAN_INPUT", "42000");

    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private Refusals() {}

    public static void requireUuid(String owner, String id) {
        if (!UUID.matcher(id).matches()) {
            throw INVALID_HANDLE.sub("FORMAT").error("%s's id must be a UUID.", owner);
        }
    }

    /** For a kind of message, which is named as the protocol names it. */
    public static MullionException unsupported(String family, Enum<?> kind) {
        return Condition.UNSUPPORTED_FEATURE.error(
                "The %s '%s' is not supported.", family, kind.name().toLowerCase(Locale.ROOT));
    }

    public static MullionException unsupported(String feature) {
        return Condition.UNSUPPORTED_FEATURE.error("%s is not supported.", feature);
    }
}
