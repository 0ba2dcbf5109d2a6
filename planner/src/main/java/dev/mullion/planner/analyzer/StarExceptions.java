package dev.mullion.planner.analyzer;

import static dev.mullion.planner.analyzer.AnalysisConditions.EXCEPT_OVERLAPPING_COLUMNS;

import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.StructType;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Structs;
import dev.mullion.planner.syntax.Expr;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Takes the columns and the fields of structs that EXCEPT names out of a star's columns. */
record StarExceptions(List<Bound> all, NameIndex<Bound> byName, ExpressionBinder binder) {
    StarExceptions(List<Bound> all, ExpressionBinder binder) {
        this(all, new NameIndex<>(all, Bound::name, binder.environment()), binder);
    }

    List<Bound> without(List<Expr.Name> names) {
        // For each column, the paths of the fields to drop. The empty path is the column itself.
        IdentityHashMap<Bound, List<List<String>>> paths = new IdentityHashMap<>();
        for (Expr.Name name : names) {
            try {
                add(name, paths);
            } catch (MullionException error) {
                throw error.at(name.position());
            }
        }
        List<Bound> kept = new ArrayList<>();
        for (Bound column : all) {
            List<List<String>> dropped = paths.getOrDefault(column, List.of());
            if (!dropped.contains(List.<String>of())) {
                kept.add(new Bound(withoutFields(column.value(), dropped), column.naming()));
            }
        }
        return kept;
    }

    private void add(Expr.Name name, IdentityHashMap<Bound, List<List<String>>> paths) {
        Block block = binder.block();
        List<String> parts = name.parts();
        List<Bound> found = byName.all(parts.getFirst());
        int used = 1;
        if (parts.size() > 1 || found.size() != 1) {
            Reference column = block.input.find(name);
            if (column == null) {
                throw block.unresolved(name);
            }
            binder.bind(name); // Checks the fields.
            used = column.parts();
            found = byName.all(parts.get(used - 1)).stream()
                    .filter(bound -> bound.value().equals(column.value()))
                    .toList();
        }
        if (found.isEmpty()) {
            throw block.unresolved(name);
        }
        List<String> path =
                parts.stream().skip(used).map(block.environment::fold).toList();
        List<List<String>> earlier = paths.computeIfAbsent(found.getFirst(), column -> new ArrayList<>());
        for (List<String> other : earlier) {
            int shared = Math.min(path.size(), other.size());
            if (path.subList(0, shared).equals(other.subList(0, shared))) {
                throw EXCEPT_OVERLAPPING_COLUMNS.error("EXCEPT names %s twice.", Quoting.name(parts));
            }
        }
        earlier.add(path);
    }

    /** As in Spark, what is left of a null struct is a struct of nulls. */
    private Expression withoutFields(Expression value, List<List<String>> paths) {
        if (paths.isEmpty()) {
            return value;
        }
        if (!(value.type() instanceof StructType struct)) {
            throw Condition.UNSUPPORTED_FEATURE.error(
                    "EXCEPT drops the fields of structs, not parts of %s.",
                    value.type().sql());
        }
        List<String> names = new ArrayList<>();
        List<Expression> fields = new ArrayList<>();
        for (int i = 0; i < struct.fields().size(); i++) {
            String name = struct.fields().get(i).name();
            List<List<String>> below = paths.stream()
                    .filter(path -> binder.environment().same(path.getFirst(), name))
                    .map(path -> path.subList(1, path.size()))
                    .toList();
            if (!below.contains(List.<String>of())) {
                names.add(name);
                fields.add(withoutFields(Structs.field(value, i), below));
            }
        }
        return Structs.make(names, fields);
    }
}
