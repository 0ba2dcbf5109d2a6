package dev.mullion.stream.function;

import static java.util.Objects.requireNonNull;

import dev.mullion.stream.type.TypeInformation;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Names a side output. Tags with the same id are the same, with or without the braces that Flink needs. */
public class OutputTag<T> implements Serializable {
    private static final long serialVersionUID = 1;

    private final String id;

    public OutputTag(String id) {
        this.id = requireNonNull(id, "id");
    }

    public OutputTag(String id, TypeInformation<T> type) {
        this(id);
    }

    public final String getId() {
        return id;
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof OutputTag<?> tag && tag.id.equals(id);
    }

    @Override
    public final int hashCode() {
        return id.hashCode();
    }

    @Override
    public String toString() {
        return "OutputTag(" + id + ")";
    }
}
