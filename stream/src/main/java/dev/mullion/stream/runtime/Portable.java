package dev.mullion.stream.runtime;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BatchBytes;
import dev.mullion.columns.vector.ObjectVector;
import dev.mullion.stream.runtime.object.ProgramClasses;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Collection;
import java.util.Collections;
import java.util.Objects;
import java.util.stream.Stream;

/** Values that a program gives its job. They go to a cluster as elements do, and so need not be serializable. */
public final class Portable<T> implements Serializable {
    private static final long serialVersionUID = 1;

    private transient Object[] values;

    public Portable(Collection<T> values) {
        this.values = values.toArray();
    }

    public static <T> Portable<T> of(T value) {
        return new Portable<>(Collections.singletonList(value));
    }

    public T get(int index) {
        return Elements.cast(values[index]);
    }

    /** The classes are named so that they are sent along. */
    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeObject(Stream.of(values)
                .filter(Objects::nonNull)
                .map(Object::getClass)
                .distinct()
                .toArray());
        Batch objects = new Batch(values.length, new ObjectVector(values.length, values));
        out.writeObject(values.length == 0 ? null : BatchBytes.writeEncoded(ElementBytes.write(objects)));
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        in.readObject();
        values = in.readObject() instanceof byte[] bytes
                ? Elements.objects(ElementBytes.read(BatchBytes.read(bytes), ProgramClasses.of(this)), Elements.VALUES)
                : new Object[0];
    }
}
