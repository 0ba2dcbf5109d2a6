package dev.mullion.stream.function;

import dev.mullion.stream.state.ListState;
import dev.mullion.stream.state.ListStateDescriptor;

/** The state of one instance of an operator, which belongs to no key. */
public interface OperatorStateStore {
    /** At another parallelism, each item comes back to one of the instances. */
    <T> ListState<T> getListState(ListStateDescriptor<T> descriptor) throws Exception;

    /** The same as {@link #getListState} for one instance, and an error for several. */
    <T> ListState<T> getUnionListState(ListStateDescriptor<T> descriptor) throws Exception;
}
