package dev.mullion.formats.text;

/** Says that a text is no value of the wanted type. It is cheap to throw; the caller knows the place and says it. */
@SuppressWarnings("StaticAssignmentOfThrowable") // It has no stack trace and no state, so it can be shared.
public final class BadText extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The text does not have the form of the type. */
    public static final BadText MALFORMED = new BadText("malformed");

    /** The text is a number, but too large for the type. */
    public static final BadText OUT_OF_RANGE = new BadText("out of range");

    private BadText(String reason) {
        super(reason, null, false, false);
    }

    public boolean isOutOfRange() {
        return this == OUT_OF_RANGE;
    }
}
