package dev.mullion.function.evaluate;

import dev.mullion.columns.vector.ConstantVector;
import dev.mullion.columns.vector.DictionaryVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import java.util.ArrayList;
import java.util.List;

/** Puts a result together from values that each serve some of the rows, as CASE and coalesce need. */
final class Branches {
    private final Selection all;
    private final List<Vector> parts = new ArrayList<>();

    /** Where each row's value is, in the parts put end to end. */
    private final int[] positions;

    private final int[] open;
    private int openCount;
    private int entries;

    private Branches(Selection all) {
        this.all = all;
        positions = new int[all.size()];
        open = Rows.range(0, all.size());
        openCount = all.size();
    }

    /** CASE, whose steps are laid out as the children of its expression. */
    static Step firstTrue(List<Step> steps) {
        return rows -> {
            Branches branches = new Branches(rows);
            for (int i = 0; i + 1 < steps.size() && branches.openCount > 0; i += 2) {
                int[] chosen = new int[branches.openCount];
                int count = Rows.whereTrue(branches.evaluate(steps.get(i)), chosen);
                if (count > 0) {
                    Selection taking = rows.narrow(Rows.pick(branches.open, chosen, 0, count), count);
                    branches.settle(chosen, count, taking.valueOf(steps.get(i + 1)));
                }
            }
            return branches.finish(steps.getLast());
        };
    }

    static Step firstNotNull(List<Step> steps) {
        return rows -> {
            Branches branches = new Branches(rows);
            for (int i = 0; i + 1 < steps.size() && branches.openCount > 0; i++) {
                Vector value = branches.evaluate(steps.get(i));
                int[] chosen = new int[value.size()];
                int count = 0;
                for (int row = 0; row < chosen.length; row++) {
                    chosen[count] = row;
                    count += value.isNull(row) ? 0 : 1;
                }
                if (count > 0) {
                    branches.settle(chosen, count, count == value.size() ? value : value.take(chosen, count));
                }
            }
            return branches.finish(steps.getLast());
        };
    }

    private Vector evaluate(Step step) {
        return all.narrow(open, openCount).valueOf(step);
    }

    /** Gives {@code values} to the open rows at the positions {@code chosen}, which then are open no more. */
    private void settle(int[] chosen, int count, Vector values) {
        Vector part = values instanceof ConstantVector constant ? constant.value() : values;
        int stride = part == values ? 1 : 0;
        for (int i = 0; i < count; i++) {
            positions[open[chosen[i]]] = entries + i * stride;
            open[chosen[i]] = -1;
        }
        parts.add(part);
        entries += part.size();
        int stillOpen = 0;
        for (int i = 0; i < openCount; i++) {
            int row = open[i];
            open[stillOpen] = row;
            stillOpen += row < 0 ? 0 : 1;
        }
        openCount = stillOpen;
    }

    private Vector finish(Step last) {
        if (openCount > 0) {
            settle(Rows.range(0, openCount), openCount, evaluate(last));
        }
        if (parts.size() == 1 && entries == all.size()) {
            return parts.getFirst();
        }
        Vector joined = Vectors.concat(parts);
        return entries < all.size() / 2
                ? new DictionaryVector(all.size(), joined.flatten(), positions)
                : joined.take(positions, all.size());
    }
}
