package dev.mullion.engine.build;

import dev.mullion.columns.type.ScalarType;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.MapOperator;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.function.expression.Column;
import dev.mullion.function.expression.Expression;
import dev.mullion.function.expression.Literal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** A node of the job that is being built, with the columns of its batches. */
record Flow(Node node, List<Column> columns, Flow.Ids ids) {
    /** The column of an updating flow that is true for a row that is added, and false for one that is withdrawn. */
    static final Column SIGN = Column.fresh("sign", ScalarType.BOOLEAN, false);

    Flow {
        columns = List.copyOf(columns); // A view of another list would not be serializable.
        if (ids.columns.put(node, columns) == null) {
            ids.made.add(node);
        }
    }

    /** Numbers the operators of each kind in the order they are built, and remembers the columns of each node. */
    static final class Ids {
        private final IdentityHashMap<Node, List<Column>> columns = new IdentityHashMap<>();
        private final List<Node> made = new ArrayList<>();
        private final Map<String, Integer> counts = new HashMap<>();
        private final BooleanSupplier inStream;

        /** Steps that are no stream are counted apart: statistics choose them, and must not move a stream's ids. */
        Ids(BooleanSupplier inStream) {
            this.inStream = inStream;
        }

        /** The nodes so far, in order. */
        List<Node> made() {
            return made;
        }

        List<Column> columnsOf(Node node) {
            return columns.getOrDefault(node, List.of());
        }

        boolean isInStream() {
            return inStream.getAsBoolean();
        }

        String next(String name) {
            String kind = isInStream() ? name : "batch-" + name;
            return kind + "-" + counts.merge(kind, 1, Integer::sum);
        }
    }

    /** One more step, which runs on the same thread. */
    Flow then(String name, OperatorFactory factory, List<Column> output) {
        return then(Exchange.FORWARD, name, factory, output);
    }

    Flow then(Exchange exchange, String name, OperatorFactory factory, List<Column> output) {
        return new Flow(new Node.Apply(ids.next(name), factory, List.of(new Node.Input(node, exchange))), output, ids);
    }

    boolean updates() {
        return columns.contains(SIGN);
    }

    /** Computes {@code values} into the columns {@code output}, which {@link #SIGN} follows in an updating flow. */
    Flow project(List<? extends Expression> values, List<Column> output) {
        if (updates() && !output.contains(SIGN)) {
            List<Expression> signed = new ArrayList<>(values);
            signed.add(SIGN);
            return project(signed, Operands.concat(output, List.of(SIGN)));
        }
        if (values.equals(columns)) {
            return new Flow(node, output, ids);
        }
        Optional<LiftedCall> lifted = LiftedCall.first(this, values);
        if (lifted.isPresent()) {
            List<Expression> rest = lifted.get().replaceIn(values);
            return lifted.get().over(this, Operands.reading(List.of(), rest)).project(rest, output);
        }
        return then("project", MapOperator.project(columns, List.copyOf(values)), output);
    }

    /** This flow as an updating one. */
    Flow signed() {
        List<Expression> values = new ArrayList<>(columns);
        values.add(Literal.TRUE);
        return updates() ? this : project(values, Operands.concat(columns, List.of(SIGN)));
    }

    /** Exactly these columns. */
    Flow select(List<Column> output) {
        return project(output, output);
    }

    /** The rows that meet the conditions, with those of their columns that are needed. */
    Flow filter(List<Expression> conditions, Set<Column> needed) {
        if (conditions.isEmpty()) {
            return this;
        }
        for (int first = 0; first < conditions.size(); first++) {
            Optional<LiftedCall> lifted = LiftedCall.first(this, List.of(conditions.get(first)));
            if (lifted.isPresent()) {
                List<Expression> later = conditions.subList(first, conditions.size());
                Flow earlier = filter(List.copyOf(conditions.subList(0, first)), Operands.reading(needed, later));
                List<Expression> rest = lifted.get().replaceIn(later);
                return lifted.get()
                        .over(earlier, Operands.reading(needed, rest))
                        .filter(rest, needed);
            }
        }
        List<Column> kept = having(needed);
        return then("filter", MapOperator.filter(columns, conditions, positions(kept)), kept);
    }

    /** Those of this flow's columns that are in the set, each once, and {@link #SIGN} in an updating flow. */
    List<Column> having(Set<Column> wanted) {
        return columns.stream()
                .filter(column -> wanted.contains(column) || column.equals(SIGN))
                .distinct()
                .toList();
    }

    int[] positions(List<Column> wanted) {
        Map<Column, Integer> positions = new HashMap<>();
        for (int position = 0; position < columns.size(); position++) {
            positions.put(columns.get(position), position);
        }
        return wanted.stream()
                .mapToInt(column -> Objects.requireNonNull(positions.get(column)))
                .toArray();
    }
}
