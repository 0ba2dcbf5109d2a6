package dev.mullion.engine.batch;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Meter;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.join.JoinSpec;
import dev.mullion.engine.operator.Operator;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.source.Piece;
import dev.mullion.engine.spill.Overflow;
import dev.mullion.engine.spill.Spillable;
import dev.mullion.engine.spill.SpillableJoin;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Consumer;

/**
 * One run of a job over input that ends. A thread takes a part through all the operators up to the next exchange. A
 * hash, range or broadcast exchange is filled before the steps after it start, and a gather passes rows on as they come.
 */
public final class BatchJob {
    private final Environment environment;
    private final Workers workers;
    private final SharedRows sharedRows;

    private final IdentityHashMap<Node, List<Part>> given;

    public BatchJob(Environment environment) {
        this(environment, new IdentityHashMap<>());
    }

    /** @param given the parts of those nodes that are not computed here */
    public BatchJob(Environment environment, IdentityHashMap<Node, List<Part>> given) {
        this.given = given;
        this.environment = environment;
        workers = new Workers(environment.executor(), environment.settings());
        sharedRows = new SharedRows(workers);
    }

    public void run(Node root, Consumer<Batch> sink) {
        workers.run(parts(root), batch -> {
            sink.accept(batch);
            return true;
        });
    }

    /** Fills the exchanges below the node, and gives its parts to be run. */
    public List<Part> parts(Node node) {
        if (given.containsKey(node)) {
            return given.get(node);
        }
        Environment own = environment.of(node);
        Meter meter = own.meter();
        List<Part> parts = new ArrayList<>();
        switch (node) {
            case Node.Read read -> read.pieces().forEach(piece -> parts.add(sink -> read(meter.timing(piece), sink)));
            case Node.Loop loop -> parts.add(new Levels(loop, this::parts, workers, own.memory()));
            case Node.Shared shared -> parts.addAll(sharedRows.parts(shared, this::parts, own.memory()));
            case Node.Concat concat -> concat.nodes().forEach(each -> parts.addAll(parts(each)));
            default -> parts.addAll(instances((Node.Apply) node, own));
        }
        if (environment.progress().meters().has(node)) {
            meter.parts().add(parts.size());
            parts.replaceAll(part -> counted(part, meter));
        }
        return parts;
    }

    private static Part counted(Part part, Meter meter) {
        return sink -> {
            part.run(sink.behind(batch -> {
                meter.rows().add(batch.size());
                return sink.accept(batch);
            }));
            meter.finishedParts().increment();
        };
    }

    private void read(Piece piece, Part.Sink sink) {
        try (BatchReader reader = piece.open(environment.batchSize())) {
            Batch batch = reader.next();
            while (batch != null && sink.accept(batch)) {
                sink.checkWanted();
                batch = reader.next();
            }
        }
    }

    private List<Part> instances(Node.Apply node, Environment own) {
        List<Exchange> exchanges = new ArrayList<>();
        List<List<Part>> inputs = new ArrayList<>();
        for (Node.Input input : node.inputs()) {
            exchanges.add(input.exchange());
            inputs.add(parts(input.from()));
        }
        if (exchanges.getFirst() instanceof Exchange.Hash || exchanges.getFirst() instanceof Exchange.Range) {
            inputs = Repartition.run(node, inputs, own, workers);
        }
        if (exchanges.getFirst() instanceof Exchange.Numbered numbered) {
            inputs = List.of(FixedParts.numbered(inputs.getFirst(), numbered, workers, own.memory()));
        } else if (exchanges.getFirst() instanceof Exchange.Coalesce(int most)) {
            inputs = List.of(FixedParts.coalesced(inputs.getFirst(), most, workers));
        }
        if (exchanges.getLast() instanceof Exchange.Broadcast) {
            return withBroadcast(node, exchanges, inputs, own);
        }
        List<List<Part>> routed = route(exchanges, inputs);
        return instances(
                node,
                context -> create(node.factory(), routed.getFirst().get(context.instance()), context),
                routed,
                own);
    }

    private static Operator create(OperatorFactory factory, Part firstInput, OperatorContext context) {
        OperatorFactory own =
                firstInput instanceof Share.Repeats ? ((JoinSpec) factory).withoutLoneRightRows() : factory;
        return own instanceof Spillable step ? new Overflow(step, context) : own.create(context);
    }

    /** The instances of a step whose last input is broadcast. */
    private List<Part> withBroadcast(
            Node.Apply node, List<Exchange> exchanges, List<List<Part>> inputs, Environment own) {
        List<List<Part>> routed = route(exchanges, inputs);
        Broadcast broadcast =
                new Broadcast(routed.removeLast(), node.factory() instanceof SpillableJoin, own.memory(), workers);
        routed.add(Collections.nCopies(routed.getFirst().size(), broadcast.rows()));
        return Part.sharing(
                broadcast.fits()
                        ? instances(node, node.factory(), routed, own)
                        : new JoinRounds((SpillableJoin) node.factory(), routed.getFirst(), broadcast, own).parts(),
                broadcast::close);
    }

    private static List<Part> instances(
            Node.Apply node, OperatorFactory factory, List<List<Part>> routed, Environment own) {
        List<Part> instances = new ArrayList<>();
        for (BatchContext context : BatchContext.of(node, routed.getFirst().size(), own)) {
            List<Part> inputs =
                    routed.stream().map(parts -> parts.get(context.instance())).toList();
            instances.add(
                    inputs.getFirst() == Part.ELSEWHERE
                            ? Part.ELSEWHERE
                            : new Instance(factory, context, inputs, own.meter()));
        }
        return instances;
    }

    /** For each input, the part that each instance reads. */
    private List<List<Part>> route(List<Exchange> exchanges, List<List<Part>> inputs) {
        List<List<Part>> routed = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            List<Part> producers = inputs.get(input);
            routed.add(
                    exchanges.get(input) instanceof Exchange.Gather
                            ? List.of(sink -> workers.run(producers, sink))
                            : producers);
        }
        return routed;
    }
}
