package dev.mullion.stream.runtime;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.ObjectVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.stream.runtime.object.Keys;
import dev.mullion.stream.runtime.object.ProgramClasses;
import dev.mullion.stream.runtime.stored.ObjectReader;
import dev.mullion.stream.runtime.stored.ObjectWriter;
import java.util.Arrays;

/** Turns the objects in a batch of {@link Elements} into bytes and back, for their way to another process. */
public final class ElementBytes {
    private static final Condition NOT_SENDABLE = new Condition("ELEMENT_NOT_SERIALIZABLE", "42000");

    private ElementBytes() {}

    public static boolean hasObjects(Batch batch) {
        return batch.width() > 0 && batch.column(Elements.VALUES) instanceof ObjectVector;
    }

    /** The same columns, and one more with the labels. */
    public static Batch write(Batch elements) {
        Vector[] columns = elements.columns().clone();
        ObjectWriter writer = new ObjectWriter(new BytesBuilder(0));
        for (int column : objectColumns(columns.length)) {
            BytesBuilder bytes = new BytesBuilder(elements.size());
            writer.moveTo(bytes);
            Object[] objects = Elements.objects(elements, column);
            try {
                for (int row = 0; row < elements.size(); row++) {
                    writer.writeObject(objects[row]);
                    bytes.endRow();
                }
            } catch (ObjectWriter.NotStorable e) {
                throw NOT_SENDABLE
                        .error("An element cannot be sent between the cluster's tasks. It is %s", e.getMessage())
                        .hint("Keep plain data in elements, and make other fields transient.");
            }
            columns[column] = bytes.build(null);
        }
        return new Batch(elements.size(), columns).append(new ConstantVector(writer.labels(), elements.size()));
    }

    public static Batch read(Batch bytes, ProgramClasses classes) {
        Vector[] columns = new Vector[bytes.width() - 1];
        Arrays.setAll(columns, column -> bytes.column(column).flatten());
        BytesVector labels = (BytesVector)
                bytes.column(columns.length).take(new int[1], 0, 1).flatten();
        ObjectReader reader = new ObjectReader(labels.get(0), classes);
        for (int column : objectColumns(columns.length)) {
            Object[] objects = new Object[bytes.size()];
            for (int row = 0; row < objects.length; row++) {
                reader.moveTo(((BytesVector) columns[column]).get(row));
                objects[row] = reader.readObject();
            }
            columns[column] = new ObjectVector(objects.length, objects);
        }
        Batch elements = new Batch(bytes.size(), columns);
        if (columns.length > Elements.HASHES) {
            requireSameHashes(elements);
        }
        return elements;
    }

    private static int[] objectColumns(int width) {
        return width > Elements.KEYS ? new int[] {Elements.VALUES, Elements.KEYS} : new int[] {Elements.VALUES};
    }

    /** Otherwise one key would be counted as several. */
    private static void requireSameHashes(Batch elements) {
        Object[] keys = Elements.objects(elements, Elements.KEYS);
        long[] hashes = Elements.longs(elements, Elements.HASHES);
        for (int row = 0; row < elements.size(); row++) {
            Keys.requireHash(keys[row], hashes[row]);
        }
    }
}
