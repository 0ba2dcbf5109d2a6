package dev.mullion.engine.job;

import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.source.StreamSource;
import java.io.Serializable;
import java.util.List;

/**
 * A step of a job. Its rows come in numbered parts, and the order of the parts is the order of the rows. In a stream,
 * several steps may read one node; nodes are told apart by identity.
 */
public sealed interface Node extends Serializable {
    /** A part for each piece. */
    record Read(List<Piece> pieces) implements Node {}

    /** A stream. Every node that reads it, however indirectly, is one too. */
    record Listen(StreamSource source) implements Node {}

    /**
     * An operator instance for each part that its inputs bring.
     *
     * @param id names the operator's state, and is the same whenever the same plan is built
     */
    record Apply(String id, OperatorFactory factory, List<Input> inputs) implements Node {}

    /** The parts of each node in turn, or the rows of streams as they come. */
    record Concat(List<Node> nodes) implements Node {}

    /** The parts of a node that is no stream, computed once for the several steps that read them. */
    record Shared(Node of) implements Node {}

    /** The rows that a step of a stream sends to one of its side outputs, under that step's watermark. */
    record Side(Apply of, int tag) implements Node {}

    /** One part: the rows of {@code anchor}, and then those of {@code step}, which runs again until it gives none. */
    record Loop(long id, Node anchor, Node step, long maxLevels, long maxRows) implements Node {}

    /** Within the step of a {@link Loop}, the rows of the level before. */
    record Previous(long loop) implements Node {}

    /** The rows of another node, and the way they reach an operator's instances. */
    record Input(Node from, Exchange exchange) implements Serializable {}

    /** The nodes that this one reads. */
    default List<Node> sources() {
        if (this instanceof Apply apply) {
            return apply.inputs().stream().map(Input::from).toList();
        }
        if (this instanceof Loop loop) {
            return List.of(loop.anchor(), loop.step());
        }
        if (this instanceof Shared shared) {
            return List.of(shared.of());
        }
        if (this instanceof Side side) {
            return List.of(side.of());
        }
        return this instanceof Concat concat ? concat.nodes() : List.of();
    }
}
