package dev.mullion.stream.state;

import dev.mullion.stream.type.TypeInformation;
import java.util.List;

/** Names a {@link ListState}. */
public final class ListStateDescriptor<T> extends StateDescriptor<ListState<T>, List<T>> {
    public ListStateDescriptor(String name) {
        super(name);
    }

    public ListStateDescriptor(String name, Class<T> type) {
        this(name);
    }

    public ListStateDescriptor(String name, TypeInformation<T> type) {
        this(name);
    }
}
