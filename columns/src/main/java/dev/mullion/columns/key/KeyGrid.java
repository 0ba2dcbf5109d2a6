package dev.mullion.columns.key;

import dev.mullion.columns.type.Layout;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.FlatVector;
import java.util.function.Function;

/**
 * A shortcut past the hash table for keys whose columns each take few, evenly spaced values, as calendar fields, the
 * starts of windows and the numbers of strings do. Such a key is a cell of a grid, which remembers its group. The grid
 * is laid around a sample of the rows, and anew when they have moved on. It is only a cache, so any key may miss it.
 */
final class KeyGrid {
    private static final int LEAST_ROWS = 512;
    private static final int MOST_COLUMNS = 8;

    /** The grid takes about as much memory as the table behind it, or else little. */
    private static final int CELLS_PER_GROUP = 16;

    private static final int FREE_CELLS = 1 << 13;
    private static final int MOST_CELLS = 1 << 19;

    private static final int PENDING = -1;

    private Axis[] axes = new Axis[0];

    /** For each cell, its group plus one, or 0. */
    private int[] groups = new int[0];

    /** Batches to pass over, after the grid did not pay. */
    private int pause;

    private int nextPause = 1;

    /** Cells that may still be laid. Each row earns some, so laying never costs much more than the rows do. */
    private long credit = FREE_CELLS;

    /** Whether {@link #groupsOf} may be called for these keys. */
    boolean prepareFor(Batch keys, int knownGroups) {
        if (keys.size() < LEAST_ROWS || keys.width() == 0 || keys.width() > MOST_COLUMNS) {
            return false;
        }
        credit += 4L * keys.size();
        if (pause > 0) {
            pause--;
            return false;
        }
        long most = Math.min(Math.min(credit, MOST_CELLS), FREE_CELLS + (long) CELLS_PER_GROUP * knownGroups);
        if (suits(keys) || lay(keys, (int) most)) {
            return true;
        }
        pause = nextPause;
        nextPause = Math.min(2 * nextPause, 16);
        return false;
    }

    /** @param table gives the groups of the keys that the grid does not know, which it gets in their order */
    int[] groupsOf(Batch keys, Function<Batch, int[]> table) {
        int[] cells = new int[keys.size()];
        for (int column = axes.length - 1, weight = 1; column >= 0; weight *= axes[column--].places()) {
            axes[column].addPlaces(keys.column(column).flatten(), weight, cells);
        }
        int[] found = new int[cells.length];
        if (lookUp(cells, found)) {
            return found;
        }
        int[] unknown = new int[cells.length];
        int count = listUnknown(cells, found, unknown);
        int[] theirs = table.apply(keys.take(unknown, count));
        for (int i = 0; i < count; i++) {
            found[unknown[i]] = theirs[i];
            if (cells[unknown[i]] >= 0) {
                groups[cells[unknown[i]]] = theirs[i] + 1;
            }
        }
        fillRepeats(cells, found);
        return found;
    }

    /** Says whether every row was found. The others get a negative group. */
    private boolean lookUp(int[] cells, int[] found) {
        int[] known = groups;
        int signs = 0;
        for (int row = 0; row < cells.length; row++) {
            int cell = cells[row];
            int group = (known[cell & ~(cell >> 31)] - 1) | (cell >> 31);
            found[row] = group;
            signs |= group;
        }
        return signs >= 0;
    }

    /** The rows outside the grid, and the first in each cell that has no group. */
    private int listUnknown(int[] cells, int[] found, int[] unknown) {
        int count = 0;
        for (int row = 0; row < cells.length; row++) {
            if (found[row] < 0 && (cells[row] < 0 || groups[cells[row]] != PENDING)) {
                unknown[count++] = row;
                if (cells[row] >= 0) {
                    groups[cells[row]] = PENDING;
                }
            }
        }
        return count;
    }

    private void fillRepeats(int[] cells, int[] found) {
        for (int row = 0; row < cells.length; row++) {
            if (found[row] < 0) {
                found[row] = groups[cells[row]] - 1;
            }
        }
    }

    private boolean suits(Batch keys) {
        boolean suits = axes.length > 0;
        for (int column = 0; suits && column < axes.length; column++) {
            suits = axes[column].suits(keys.column(column).flatten());
        }
        return suits;
    }

    private boolean lay(Batch keys, int mostCells) {
        Axis[] laid = new Axis[keys.width()];
        long cells = 1;
        for (int column = 0; column < laid.length; column++) {
            FlatVector values = keys.column(column).flatten();
            Axis axis = values.layout() == Layout.DOUBLE ? null : Axis.around(values, mostCells);
            if (axis == null || (cells *= axis.places()) > mostCells) {
                return false;
            }
            laid[column] = axis;
        }
        axes = laid;
        groups = new int[(int) cells];
        credit -= cells;
        nextPause = 1;
        return true;
    }
}
