package dev.mullion.engine;

import dev.mullion.engine.job.Node;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.StateWriter;
import java.util.function.BiFunction;

/** An operator that a test puts in the place of a real one. Nothing asks for its own state. */
abstract class StandIn implements Operator {
    /** The graph with a stand-in for each instance of each step. */
    static Node inEachStep(Node node, BiFunction<Node.Apply, OperatorContext, StandIn> standIn) {
        return switch (node) {
            case Node.Concat concat ->
                new Node.Concat(concat.nodes().stream()
                        .map(each -> inEachStep(each, standIn))
                        .toList());
            case Node.Apply apply ->
                new Node.Apply(
                        apply.id(),
                        context -> standIn.apply(apply, context),
                        apply.inputs().stream()
                                .map(input -> new Node.Input(inEachStep(input.from(), standIn), input.exchange()))
                                .toList());
            default -> node;
        };
    }

    @Override
    public final void snapshot(StateWriter state) {
        throw new AssertionError();
    }
}
