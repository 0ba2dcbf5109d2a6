package dev.mullion.connect;

import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.session.Operations;
import io.grpc.stub.ServerCallStreamObserver;
import java.util.UUID;
import java.util.concurrent.CancellationException;
import org.apache.spark.connect.proto.ExecutePlanResponse;

/** The messages of one execution. Sending waits for a slow client, so that a large result never piles up in memory. */
final class Responses {
    private final ClientSession client;
    private final Operations.Operation operation;
    private final ServerCallStreamObserver<ExecutePlanResponse> stream;

    Responses(
            ClientSession client,
            Operations.Operation operation,
            ServerCallStreamObserver<ExecutePlanResponse> stream) {
        this.client = client;
        this.stream = stream;
        this.operation = operation;
        stream.setOnReadyHandler(this::wake);
        stream.setOnCancelHandler(() -> {
            operation.interrupt();
            wake();
        });
    }

    private synchronized void wake() {
        notifyAll();
    }

    synchronized void send(ExecutePlanResponse.Builder response) {
        operation.noteAnswer();
        try {
            while (!stream.isReady()) {
                if (stream.isCancelled()) {
                    throw new CancellationException();
                }
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
        stream.onNext(labelled(response, client, operation.id()));
    }

    synchronized void complete() {
        stream.onNext(last(client, operation.id()));
        stream.onCompleted();
    }

    /** Tells the client that it has had all. */
    static ExecutePlanResponse last(ClientSession client, String operationId) {
        return labelled(
                ExecutePlanResponse.newBuilder()
                        .setResultComplete(ExecutePlanResponse.ResultComplete.getDefaultInstance()),
                client,
                operationId);
    }

    private static ExecutePlanResponse labelled(
            ExecutePlanResponse.Builder response, ClientSession client, String operationId) {
        return response.setSessionId(client.id())
                .setServerSideSessionId(client.serverSideId())
                .setOperationId(operationId)
                .setResponseId(UUID.randomUUID().toString())
                .build();
    }
}
