package dev.mullion.function.definition;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The SQL type of a column parameter of a {@link Scalar} function. Without it, the type is STRING. */
@Target(ElementType.PARAMETER)
@Retention(RetentionPolicy.SOURCE)
public @interface Sql {
    SqlType value();

    /** Makes the argument optional: this text, cast to the type, stands in for it, also in the column's name. */
    String orElse() default "";
}
