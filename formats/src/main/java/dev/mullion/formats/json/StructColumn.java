package dev.mullion.formats.json;

import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.StructVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Objects as structs. A field that does not fit is NULL, and the other fields stay. */
final class StructColumn extends JsonColumn {
    private static final int UNWANTED = -2;

    private final KeyIndex keys = new KeyIndex();
    private final JsonColumn[] fields;

    /** Each field's value in the last object, or 0. The next has them at the same tokens, if it has the same template. */
    private final int[] lastValues;

    private @Nullable Template lastTemplate;
    private int lastObject;

    /** Reads the fields at the {@code wanted} positions, in that order, and passes over the others. */
    StructColumn(Conversion conversion, String path, StructType type, List<Integer> wanted) {
        super(conversion, path, type);
        type.names().forEach(name -> keys.put(name, UNWANTED));
        fields = new JsonColumn[wanted.size()];
        lastValues = new int[fields.length];
        for (int i = 0; i < fields.length; i++) {
            Field field = type.fields().get(wanted.get(i));
            keys.put(field.name(), i);
            fields[i] = conversion.column(path.isEmpty() ? field.name() : path + "." + field.name(), field.type());
        }
    }

    @Override
    protected boolean set(int row, Tape tape, int object) {
        if (tape.kind(object) != Tape.OBJECT) {
            return false;
        }
        if (tape.template() != null && tape.template() == lastTemplate && object == lastObject) {
            for (int i = 0; i < fields.length; i++) {
                if (lastValues[i] == 0 || !fields[i].add(tape, lastValues[i])) {
                    addMissing(fields[i], tape, object);
                }
            }
        } else {
            setByKeys(row, tape, object);
        }
        return true;
    }

    @Override
    protected void setEmpty(int row) {
        for (JsonColumn field : fields) {
            field.addNull();
        }
    }

    @Override
    protected void truncateParts(int count) {
        for (JsonColumn field : fields) {
            field.truncate(count);
        }
    }

    @Override
    protected FlatVector take(int count, boolean @Nullable [] flags) {
        return new StructVector(
                count, Arrays.stream(fields).map(JsonColumn::take).toList(), flags);
    }

    private void setByKeys(int row, Tape tape, int object) {
        lastTemplate = tape.template();
        lastObject = object;
        Arrays.fill(lastValues, 0);
        int position = 0;
        for (int key = Tape.first(object); key < tape.next(object); key = tape.nextKey(key)) {
            int index = keys.find(tape, key, position++);
            if (index >= 0 && lastValues[index] == 0) {
                lastValues[index] = Tape.valueOf(key);
                fields[index].add(tape, Tape.valueOf(key));
            } else if (index >= 0) {
                lastTemplate = null;
                replace(fields[index], row, tape, key);
            } else if (index == KeyIndex.ABSENT && conversion.rules() == JsonRules.INFERRED) {
                lastTemplate = null;
                if (holdsValue(tape, Tape.valueOf(key))) {
                    conversion.note(
                            BadJson.Fault.GUESS,
                            tape.origin(key),
                            "the key " + tape.quoted(key) + " is not in the inferred schema");
                }
            }
        }
        for (JsonColumn field : fields) {
            if (field.size() == row) {
                addMissing(field, tape, object);
            }
        }
    }

    private void addMissing(JsonColumn field, Tape tape, int object) {
        field.addNull();
        if (conversion.rules() == JsonRules.FLINK_WITH_ALL_KEYS) {
            conversion.note(BadJson.Fault.VALUE, tape.origin(object), "the field " + field.path + " is missing");
        }
    }

    /** Of two values for one key, the last that fits wins. */
    private void replace(JsonColumn field, int row, Tape tape, int key) {
        conversion.noteRepeated(tape, key);
        if (field.add(tape, Tape.valueOf(key))) {
            field.truncate(row);
            field.add(tape, Tape.valueOf(key));
        }
    }

    /** Whether there is more than null and empty containers, so that leaving it out would lose something. */
    private static boolean holdsValue(Tape tape, int token) {
        int kind = tape.kind(token);
        for (int part = Tape.first(token); part < tape.next(token); part = tape.next(part)) {
            part = kind == Tape.OBJECT ? Tape.valueOf(part) : part;
            if (holdsValue(tape, part)) {
                return true;
            }
        }
        return kind != Tape.NULL && kind != Tape.OBJECT && kind != Tape.ARRAY;
    }
}
