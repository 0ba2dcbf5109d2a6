package dev.mullion.stream.runtime.stored;

import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * How the objects of one class are written and read. Checkpoints hold the label, so what a label stands for never changes.
 *
 * @param hasIdentity whether an object can change, so that two references to it must come back as one object
 * @param maker reads what it takes to make the object
 * @param filler reads the rest, which may refer to the object
 */
record Form(
        String label,
        boolean hasIdentity,
        BiConsumer<Object, ObjectWriter> writer,
        Function<ObjectReader, Object> maker,
        BiConsumer<Object, ObjectReader> filler) {
    static Form ofValue(String label, BiConsumer<Object, ObjectWriter> writer, Function<ObjectReader, Object> maker) {
        return new Form(label, false, writer, maker, (value, in) -> {});
    }
}
