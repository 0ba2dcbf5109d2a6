package dev.mullion.planner.analyzer;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Field;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.IntVector;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.columns.vector.Vectors;
import dev.mullion.function.aggregate.Modifiers;
import dev.mullion.function.expression.AggregateCall;
import dev.mullion.function.expression.Call;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Structs;
import dev.mullion.function.kernel.Failures;
import dev.mullion.function.kernel.Kernel;
import dev.mullion.planner.plan.Aggregate;
import dev.mullion.planner.plan.Named;
import dev.mullion.planner.plan.Plan;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/**
 * Turns a list of a key's cells, each ending in its number, into a struct with a field for each number. A field is null
 * where the list has no such cell. This takes one pass, where a filtered aggregate for each column would take one each.
 */
record PivotCells(DataType cell, int count) implements Kernel {
    /** A row for each value of the keys. Its last column has {@code count} cells, each a struct of the results. */
    static Plan gather(
            Plan input, List<Column> keys, Column number, List<Column> results, int count, Environment environment) {
        List<Expression> fields = Lists.concat(results, List.of(number));
        Expression cell = Structs.make(Collections.nCopies(fields.size(), "result"), fields);
        AggregateCall list = Modifiers.filtered(
                BuiltInCalls.aggregate("collect_list", cell, environment), environment.call("isnotnull", number));
        Column listed = Column.fresh("cells", list.type(), list.nullable());
        Plan lists = new Aggregate(
                input, keys.stream().distinct().map(Named::keep).toList(), null, List.of(new Named<>(listed, list)));
        StructType type = new StructType(Collections.nCopies(count, new Field("cell", cell.type(), true)));
        Expression cells = Call.of("pivot", type, new PivotCells(cell.type(), count), listed);
        return SelectList.extend(lists, List.of(Named.fresh("cells", cells)));
    }

    @Override
    public Vector apply(Batch arguments, Failures failures) {
        int size = arguments.size();
        ArrayVector lists = (ArrayVector) arguments.column(0).flatten();
        StructVector cells = (StructVector) lists.elements();
        int[] numbers = ((IntVector) cells.fields().getLast()).values();
        int[][] places = new int[count][size];
        for (int[] ofNumber : places) {
            Arrays.fill(ofNumber, -1);
        }
        for (int row = 0; row < size; row++) {
            for (int place = lists.offsets()[row]; place < lists.offsets()[row + 1]; place++) {
                places[numbers[place]][row] = place;
            }
        }
        List<Vector> fields = Arrays.stream(places)
                .map(ofNumber -> Vectors.takeOrNull(cells, cell, ofNumber, size))
                .toList();
        return new StructVector(size, fields, null);
    }
}
