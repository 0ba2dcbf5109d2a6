package dev.mullion.connect.value;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The parts of the protocol that are JSON text. */
public final class Json {
    private Json() {}

    public static String write(Object value) {
        try {
            return JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES).asString(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Object read(String text) {
        try {
            return JSON.std.anyFrom(text);
        } catch (IOException e) {
            throw Refusals.INVALID_PLAN.error("The schema is not valid JSON: %s", e.getMessage());
        }
    }
}
