package dev.mullion.function.kernel;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A string column that the row function takes in a prepared form, such as a compiled pattern or a zone. Each distinct
 * string is prepared once and shared by threads. A failure to prepare is an error whatever the call's {@link OnFailure}.
 */
@Target(ElementType.PARAMETER)
@Retention(RetentionPolicy.SOURCE)
public @interface Prepared {
    /** A static, non-private method of the same class that takes the {@code String}. If it gives null, so does the row. */
    String value();
}
