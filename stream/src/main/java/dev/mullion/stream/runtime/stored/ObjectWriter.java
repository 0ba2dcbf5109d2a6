package dev.mullion.stream.runtime.stored;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.BytesVector;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes numbers, text and objects. An object is the number of its {@link Form}'s label and then what that form writes.
 * The labels are kept apart, so that each is stored once for any number of objects.
 */
public final class ObjectWriter {
    static final int NULL = 0;
    static final int MET_BEFORE = 1;
    static final int FIRST_LABEL = 2;

    private static final Condition NOT_STORABLE = new Condition("STATE_NOT_STORABLE", "42000");
    private static final int MAX_NUMBER_BYTES = 10;
    private static final int MAX_CHAR_BYTES = 3;

    /** Most values have few parts, and searching these is cheaper than giving each an identity hash. */
    private static final int FEW = 16;

    private final Map<String, Integer> labels = new LinkedHashMap<>();
    private final IdentityHashMap<Class<?>, Numbered> forms = new IdentityHashMap<>();
    private final Object[] firstMet = new Object[FEW];
    private @Nullable IdentityHashMap<Object, Integer> laterMet;
    private int met;
    private BytesBuilder out;

    private record Numbered(Form form, int number) {}

    /** A part of a value that has no stored form. */
    static final class Unfit extends RuntimeException {
        private static final long serialVersionUID = 1;

        Unfit(String className) {
            super(className);
        }
    }

    /** Is thrown for a value that cannot be written, to a caller who knows whose state it is. */
    public static final class NotStorable extends RuntimeException {
        private static final long serialVersionUID = 1;

        private NotStorable(@Nullable Object value, String reason) {
            super("a %s, which cannot be stored: %s."
                    .formatted(value == null ? null : value.getClass().getTypeName(), reason));
        }

        public MullionException in(String owner) {
            return NOT_STORABLE
                    .error("The state of '%s' has %s", owner, getMessage())
                    .hint("Keep plain data in state, and make other fields transient.");
        }
    }

    public ObjectWriter(BytesBuilder out) {
        this.out = out;
    }

    /** Goes on in another place, with the same labels. */
    public void moveTo(BytesBuilder next) {
        out = next;
    }

    /** One row with the labels so far, which an {@link ObjectReader} needs first. */
    public BytesVector labels() {
        BytesBuilder before = out;
        BytesBuilder table = new BytesBuilder(1, 256);
        out = table;
        writeCount(labels.size());
        labels.keySet().forEach(this::writeString);
        table.endRow();
        out = before;
        return table.build(null);
    }

    /** Seven bits to a byte, the lowest first. The top bit says that more follow. */
    public void writeCount(long count) {
        byte[] bytes = out.reserve(MAX_NUMBER_BYTES);
        out.advanceTo(put(count, bytes, out.position()));
    }

    /** The sign is moved to the lowest bit, so that a small negative number is short too. */
    public void writeLong(long value) {
        writeCount((value << 1) ^ (value >> 63));
    }

    void writeDouble(double value) {
        writeCount(Long.reverseBytes(Double.doubleToRawLongBits(value))); // Round numbers end in zeros.
    }

    /** Char by char, since UTF-8 would not keep half of a surrogate pair. */
    void writeString(String text) {
        writeCount(text.length());
        byte[] bytes = out.reserve((long) MAX_CHAR_BYTES * text.length());
        int position = out.position();
        for (int i = 0; i < text.length(); i++) {
            position = put(text.charAt(i), bytes, position);
        }
        out.advanceTo(position);
    }

    void writeBytes(byte[] bytes) {
        writeCount(bytes.length);
        out.append(bytes, 0, bytes.length);
    }

    /** For text that comes again and again, such as the name of a state. */
    public void writeLabel(String label) {
        writeCount(numberOf(label));
    }

    /** Writes a value that shares nothing with any other. */
    public void writeObject(@Nullable Object value) {
        met = 0;
        laterMet = null;
        try {
            writePart(value);
        } catch (Unfit unfit) {
            throw new NotStorable(value, "there is no stored form for a " + unfit.getMessage());
        } catch (StackOverflowError e) {
            throw new NotStorable(value, "its objects are nested too deeply");
        }
    }

    /** Writes the number of values, and each by itself. */
    public void writeEach(Collection<?> values) {
        writeCount(values.size());
        values.forEach(this::writeObject);
    }

    /** Writes a part of the value in hand. */
    public void writePart(@Nullable Object value) {
        if (value == null) {
            writeCount(NULL);
            return;
        }
        Numbered known = forms.get(value.getClass());
        if (known == null) {
            Form form = Forms.of(value.getClass());
            known = new Numbered(form, FIRST_LABEL + numberOf(form.label()));
            forms.put(value.getClass(), known);
        }
        int earlier = known.form.hasIdentity() ? meet(value) : -1;
        if (earlier >= 0) {
            writeCount(MET_BEFORE);
            writeCount(earlier);
        } else {
            writeCount(known.number);
            known.form.writer().accept(value, this);
        }
    }

    int numberOf(String label) {
        Integer number = labels.get(label);
        if (number == null) {
            number = labels.size();
            labels.put(label, number);
        }
        return number;
    }

    /** The object's number if this value has had it, or else -1. */
    private int meet(Object object) {
        for (int i = Math.min(met, FEW) - 1; i >= 0; i--) {
            if (firstMet[i] == object) {
                return i;
            }
        }
        if (met < FEW) {
            firstMet[met] = object;
        } else {
            laterMet = laterMet == null ? new IdentityHashMap<>() : laterMet;
            Integer earlier = laterMet.putIfAbsent(object, met);
            if (earlier != null) {
                return earlier;
            }
        }
        met++;
        return -1;
    }

    private static int put(long number, byte[] bytes, int start) {
        int position = start;
        long rest = number;
        for (; (rest & ~0x7FL) != 0; rest >>>= 7) {
            bytes[position++] = (byte) (rest | 0x80);
        }
        bytes[position] = (byte) rest;
        return position + 1;
    }
}
