package dev.mullion.stream.state;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Names a state {@code S} that holds a {@code T}. Within one operator, the same name means the same state. */
public abstract class StateDescriptor<S extends State, T> implements Serializable {
    private static final long serialVersionUID = 1;

    private final String name;
    private @Nullable StateTtlConfig ttl;

    protected StateDescriptor(String name) {
        this.name = requireNonNull(name, "name");
    }

    public String getName() {
        return name;
    }

    /** Lets the value expire, or each entry of a list or map by itself. */
    public void enableTimeToLive(StateTtlConfig config) {
        ttl = config;
    }

    /** Null if the state never expires. */
    public @Nullable StateTtlConfig getTtlConfig() {
        return ttl;
    }
}
