package dev.mullion.function.definition;

import dev.mullion.function.expression.BindContext;
import dev.mullion.function.kernel.OnFailure;

/** When a value that a function refuses is an error. Otherwise the row gives null. */
public enum Strictness {
    ALWAYS,
    /** Unless ANSI mode is off. */
    ANSI,
    /** Only if ANSI mode is set to true: for input that a datetime function cannot parse. */
    PARSING,
    NEVER;

    public OnFailure onFailure(BindContext context) {
        return switch (this) {
            case ALWAYS -> OnFailure.RAISE;
            case ANSI -> context.onInvalid();
            case PARSING -> context.onUnparsed();
            case NEVER -> OnFailure.NULL;
        };
    }
}
