package dev.mullion.engine.job;

import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.source.Piece;
import java.io.Serializable;
import java.util.List;

/** A step of a job. Its rows come in numbered parts, and the order of the parts is the order of the rows. */
public sealed interface Node extends Serializable {
    /** A part for each piece. */
    record Read(List<Piece> pieces) implements Node {}

    /**
     * An operator instance for each part that its inputs bring.
     *
     * @param id names the operator's state, and is the same whenever the same plan is built
     */
    record Apply(String id, OperatorFactory factory, List<Input> inputs) implements Node {}

    /** The parts of each node in turn. */
    record Concat(List<Node> nodes) implements Node {}

    /** The rows of another node, and the way they reach an operator's instances. */
    record Input(Node from, Exchange exchange) implements Serializable {}
}
