package dev.mullion.cli.script;

import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.error.Position;
import java.util.Map;
import java.util.WeakHashMap;

/** Words errors with the lines of the script, where the session counts them from the start of each statement. */
public final class ScriptErrors {
    /** An error may lie in a view that an earlier statement defined. Its text is a key for as long as the view lives. */
    private final Map<String, Place> starts = new WeakHashMap<>();

    public void remember(String statement, Place start) {
        // An equal key from an earlier statement would stay in the map, and could be collected too soon.
        starts.remove(statement);
        starts.put(statement, start);
    }

    /** The message of an error in the statement that begins at {@code statement}. */
    public String message(MullionException error, Place statement) {
        String message = error.getMessage();
        Position position = error.position();
        if (position == null) {
            return statement.equals(Place.START) ? message : message + "\nIn the statement at " + statement + ".";
        }
        Place inner = new Place(position.line(), position.column());
        Place outer = starts.getOrDefault(position.text(), Place.START).resolve(inner);
        return message.replace("\nAt " + inner + ":\n", "\nAt " + outer + ":\n");
    }
}
