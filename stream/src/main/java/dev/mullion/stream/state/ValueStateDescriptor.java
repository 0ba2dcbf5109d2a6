package dev.mullion.stream.state;

import dev.mullion.stream.type.TypeInformation;

/** Names a {@link ValueState}. */
public final class ValueStateDescriptor<T> extends StateDescriptor<ValueState<T>, T> {
    public ValueStateDescriptor(String name) {
        super(name);
    }

    public ValueStateDescriptor(String name, Class<T> type) {
        this(name);
    }

    public ValueStateDescriptor(String name, TypeInformation<T> type) {
        this(name);
    }
}
