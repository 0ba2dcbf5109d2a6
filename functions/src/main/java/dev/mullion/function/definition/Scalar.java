package dev.mullion.function.definition;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares a SQL function by its logic for one row, which is written as for {@link dev.mullion.function.kernel.Loop}.
 * For class {@code C} the build also writes {@code CLoops.definitions()}, the entries for the function table. A
 * {@code @Fixed Zone} parameter gets the session's zone.
 *
 * <p>Methods of one class with the same {@link #name} are overloads. The first has the aliases, doc and example. A
 * call takes the one that needs the fewest casts, and of those the first. A function whose types follow other rules
 * is declared with {@link FunctionDefinition#named} and a binder.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.SOURCE)
public @interface Scalar {
    String name();

    String[] aliases() default {};

    SqlType returns();

    Strictness strictness() default Strictness.ALWAYS;

    String doc() default "";

    /** A call with literal arguments. The tests run it. */
    String example() default "";
}
