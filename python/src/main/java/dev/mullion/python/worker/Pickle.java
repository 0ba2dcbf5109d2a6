package dev.mullion.python.worker;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Code as a client has pickled it. Only a worker looks inside. */
public record Pickle(byte[] bytes, String pythonVersion) implements Serializable {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Pickle pickle && Arrays.equals(bytes, pickle.bytes);
    }

    /** Plans hash their expressions often, and a pickle may hold a whole model. */
    @Override
    public int hashCode() {
        return bytes.length;
    }

    @Override
    public String toString() {
        return bytes.length + " bytes";
    }
}
