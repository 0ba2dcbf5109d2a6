package dev.mullion.function.kernel;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a static, non-private method as the logic for one row. For a method {@code m} of class {@code C}, the build
 * writes {@code CLoops.m(fixed parameters)}, which gives its {@link Kernel}. Method names are unique in their class.
 *
 * <p>A parameter is a column of {@code boolean}, {@code int}, {@code long}, {@code float}, {@code double},
 * {@code Int128} or {@code Bytes}, unless it is {@link Fixed} or {@link Prepared}. The result is one of those types
 * too, except that text is appended to a {@code BytesBuilder} parameter of a void method. The loop ends the row.
 *
 * <p>The method never sees a null: such a row gives null. It refuses a bad value by throwing a
 * {@code MullionException}, a {@code TimeException} or an {@code ArithmeticException}, and the call's
 * {@link OnFailure} decides whether that is an error or a null. So one method serves ANSI, non-ANSI and {@code try_}.
 */
@Target(ElementType.METHOD)
@Retention(RetentionPolicy.SOURCE)
public @interface Loop {}
