package dev.mullion.cli.script;

/** A line and a column of a script, both from 1. */
public record Place(int line, int column) {
    static final Place START = new Place(1, 1);

    /** Where {@code inner} lies in the script, if it is counted from here. */
    Place resolve(Place inner) {
        return new Place(line + inner.line - 1, inner.line == 1 ? column + inner.column - 1 : inner.column);
    }

    @Override
    public String toString() {
        return "line " + line + ", column " + column;
    }
}
