package dev.mullion.connector.files.datastream;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;

/** Writes one element, with whatever sets it apart from the next. */
@FunctionalInterface
public interface Encoder<T> extends Serializable {
    void encode(T element, OutputStream stream) throws IOException;
}
