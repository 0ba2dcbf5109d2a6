package dev.mullion.formats.json;

import dev.mullion.columns.type.Backquotes;
import dev.mullion.columns.vector.Bytes;
import java.util.Set;
import java.util.StringJoiner;

/** Reads a type in Spark's JSON form, as {@code schema.json()} writes it. */
public final class SchemaJson {
    private final Tape tape;

    private SchemaJson(Tape tape) {
        this.tape = tape;
    }

    /** The type as SQL spells it, or the text itself if it is no type in JSON. */
    public static String toSql(String text) {
        Scanner scanner = new Scanner(Set.of(), true, true);
        Bytes json = Bytes.of(text);
        try {
            return text.strip().startsWith("{") && scanner.scan(json.array(), json.start(), json.end())
                    ? new SchemaJson(scanner.tape()).type(Tape.ROOT)
                    : text;
        } catch (BadJson e) {
            return text;
        }
    }

    private String type(int token) {
        if (tape.kind(token) == Tape.STRING) {
            return tape.bytes(token).toString();
        }
        return switch (tape.bytes(member(token, "type")).toString()) {
            case "array" -> "ARRAY<" + type(member(token, "elementType")) + ">";
            case "map" -> "MAP<" + type(member(token, "keyType")) + ", " + type(member(token, "valueType")) + ">";
            case "struct" -> struct(member(token, "fields"));
            default -> throw new BadJson(BadJson.Fault.VALUE, tape.origin(token), "the type is unknown");
        };
    }

    private String struct(int fields) {
        StringJoiner sql = new StringJoiner(", ", "STRUCT< ", ">");
        for (int field = Tape.first(fields); field < tape.next(fields); field = tape.next(field)) {
            String name = tape.bytes(member(field, "name")).toString();
            sql.add(Backquotes.around(name) + ": " + type(member(field, "type")));
        }
        return sql.toString();
    }

    private int member(int object, String name) {
        int end = tape.kind(object) == Tape.OBJECT ? tape.next(object) : 0;
        for (int key = Tape.first(object); key < end; key = tape.nextKey(key)) {
            if (tape.bytes(key).equals(Bytes.of(name))) {
                return Tape.valueOf(key);
            }
        }
        throw new BadJson(BadJson.Fault.VALUE, tape.origin(object), "the key " + name + " is missing");
    }
}
