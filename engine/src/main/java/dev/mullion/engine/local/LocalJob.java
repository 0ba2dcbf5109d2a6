package dev.mullion.engine.local;

import dev.mullion.columns.scan.BatchReader;
import dev.mullion.columns.vector.Batch;
import dev.mullion.engine.job.Exchange;
import dev.mullion.engine.job.Node;
import dev.mullion.engine.source.Piece;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/**
 * One run of a job over input that ends. A thread takes a part through all the operators up to the next exchange. A
 * hash, range or broadcast exchange is filled before the steps after it start, and a gather passes rows on as they come.
 */
final class LocalJob {
    private final Environment environment;
    private final Workers workers;
    private final SharedRows sharedRows;

    LocalJob(Environment environment) {
        this.environment = environment;
        workers = new Workers(environment.executor(), environment.settings().threads());
        sharedRows = new SharedRows(environment.memory(), workers);
    }

    void run(Node root, Consumer<Batch> sink) {
        workers.run(parts(root), batch -> {
            sink.accept(batch);
            return true;
        });
    }

    private List<Part> parts(Node node) {
        List<Part> parts = new ArrayList<>();
        if (node instanceof Node.Read read) {
            read.pieces().forEach(piece -> parts.add(sink -> read(piece, sink)));
        } else if (node instanceof Node.Loop loop) {
            parts.add(new Levels(loop, this::parts, workers, environment.memory()));
        } else if (node instanceof Node.Shared shared) {
            parts.addAll(sharedRows.parts(shared, this::parts));
        } else if (node instanceof Node.Concat concat) {
            concat.nodes().forEach(each -> parts.addAll(parts(each)));
        } else {
            parts.addAll(instances((Node.Apply) node));
        }
        return parts;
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

    private List<Part> instances(Node.Apply node) {
        List<Exchange> exchanges = new ArrayList<>();
        List<List<Part>> inputs = new ArrayList<>();
        for (Node.Input input : node.inputs()) {
            exchanges.add(input.exchange());
            inputs.add(parts(input.from()));
        }
        if (exchanges.getFirst() instanceof Exchange.Hash || exchanges.getFirst() instanceof Exchange.Range) {
            inputs = Repartition.run(exchanges, inputs, workers);
        }
        if (exchanges.getFirst() instanceof Exchange.Numbered numbered) {
            inputs = List.of(FixedParts.numbered(inputs.getFirst(), numbered, workers, environment.memory()));
        } else if (exchanges.getFirst() instanceof Exchange.Coalesce(int most)) {
            inputs = List.of(FixedParts.coalesced(inputs.getFirst(), most, workers));
        }
        int count = exchanges.getFirst() instanceof Exchange.Gather
                ? 1
                : inputs.getFirst().size();
        List<List<Part>> routed = new ArrayList<>();
        for (int input = 0; input < inputs.size(); input++) {
            routed.add(route(exchanges.get(input), inputs.get(input), count));
        }
        List<LocalContext> contexts = LocalContext.of(node, count, environment);
        List<Part> instances = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int index = i;
            instances.add(new Instance(
                    node,
                    contexts.get(index),
                    routed.stream().map(parts -> parts.get(index)).toList()));
        }
        return instances;
    }

    /** The part that each of {@code count} instances reads. */
    private List<Part> route(Exchange exchange, List<Part> producers, int count) {
        if (exchange instanceof Exchange.Gather) {
            return List.of(sink -> workers.run(producers, sink));
        }
        if (exchange instanceof Exchange.Broadcast) {
            List<Batch> all = new ArrayList<>();
            workers.run(producers, all::add);
            return Collections.nCopies(
                    count, sink -> Part.draining(new ArrayDeque<>(all)).run(sink));
        }
        return producers;
    }
}
