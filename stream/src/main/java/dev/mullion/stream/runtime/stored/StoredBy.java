package dev.mullion.stream.runtime.stored;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives one of Mullion's public classes a stored form that does not follow its private fields. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface StoredBy {
    /** It has a constructor without parameters. */
    Class<? extends Codec> value();

    /** Any thread may use it. */
    interface Codec {
        void write(Object value, ObjectWriter out);

        Object read(ObjectReader in);
    }
}
