package dev.mullion.stream.runtime.stored;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.mullion.engine.checkpoint.CheckpointErrors;
import dev.mullion.stream.runtime.object.ProgramClasses;
import java.io.ByteArrayOutputStream;
import java.io.Externalizable;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Java's serialization, for classes that hide their fields or say themselves how they are written. Its descriptors of
 * classes, which are most of its bytes, are kept among the labels.
 */
final class SerializedForm {
    static final Form FORM =
            new Form("serialized", true, SerializedForm::write, SerializedForm::read, (value, in) -> {});

    private static final int HARMLESS_LENGTH = 1 << 20;
    private static final Set<String> HOOKS = Set.of("writeObject", "readObject", "writeReplace", "readResolve");

    private static final ClassValue<String> DESCRIPTORS = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(ObjectStreamClass.lookupAny(type));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return bytes.toString(ISO_8859_1);
        }
    };

    private SerializedForm() {}

    /** Whether the fields alone may not make the object, as for a singleton or a collection with a transient table. */
    static boolean isAskedForBy(Class<?> type) {
        return Externalizable.class.isAssignableFrom(type)
                || (Serializable.class.isAssignableFrom(type)
                        && Stream.<Class<?>>iterate(type, owner -> owner != null, Class::getSuperclass)
                                .flatMap(owner -> Stream.of(owner.getDeclaredMethods()))
                                .anyMatch(method -> HOOKS.contains(method.getName())));
    }

    static void write(Object value, ObjectWriter writer) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            @Override
            protected void writeClassDescriptor(ObjectStreamClass descriptor) throws IOException {
                writeInt(writer.numberOf(DESCRIPTORS.get(descriptor.forClass())));
            }
        }) {
            out.writeObject(value);
        } catch (NotSerializableException e) {
            throw new ObjectWriter.Unfit(
                    e.getMessage() + " inside a " + value.getClass().getName());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        writer.writeBytes(bytes.toByteArray());
    }

    static Object read(ObjectReader reader) {
        byte[] bytes = reader.readBytes();
        try (ObjectInputStream in = new ProgramClasses.Input(bytes, reader.classes) {
            @Override
            protected ObjectStreamClass readClassDescriptor() throws IOException, ClassNotFoundException {
                return descriptor(readInt(), reader);
            }
        }) {
            in.setObjectInputFilter(ObjectInputFilter.merge(fitting(bytes), in.getObjectInputFilter()));
            return in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw CheckpointErrors.ofAnotherJob("It holds an object whose class is missing or has changed: " + e)
                    .causedBy(e);
        }
    }

    /** Java makes room for an array before it reads it. A hash table asks for up to eight places for each entry. */
    private static ObjectInputFilter fitting(byte[] bytes) {
        long most = Math.max(HARMLESS_LENGTH, 8L * bytes.length);
        return found ->
                found.arrayLength() > most ? ObjectInputFilter.Status.REJECTED : ObjectInputFilter.Status.UNDECIDED;
    }

    private static ObjectStreamClass descriptor(int label, ObjectReader reader)
            throws IOException, ClassNotFoundException {
        ObjectStreamClass stored = reader.descriptors.get(label);
        if (stored == null) {
            byte[] bytes = reader.label(label).getBytes(ISO_8859_1);
            stored = (ObjectStreamClass) new ProgramClasses.Input(bytes, reader.classes).readObject();
            // Java would leave a new field empty. The JDK's own classes are written to read their older forms.
            ObjectStreamClass present = ObjectStreamClass.lookupAny(reader.classes.find(stored.getName()));
            if (!stored.getName().startsWith("java.") && !fieldsOf(stored).equals(fieldsOf(present))) {
                throw new InvalidClassException(
                        stored.getName(), "it had the fields " + fieldsOf(stored) + " and has " + fieldsOf(present));
            }
            reader.descriptors.put(label, stored);
        }
        return stored;
    }

    private static List<String> fieldsOf(ObjectStreamClass descriptor) {
        return Stream.of(descriptor.getFields()).map(String::valueOf).toList();
    }
}
