package dev.mullion.connect;

import dev.mullion.columns.error.Condition;
import dev.mullion.connect.session.ClientSession;
import dev.mullion.connect.session.Operations;
import dev.mullion.connect.value.Refusals;

/** What a client is told when it comes back after a lost connection. An execution ends with its call, and no message is kept. */
final class Reattachment {
    private static final Condition ABANDONED = Refusals.INVALID_HANDLE.sub("OPERATION_ABANDONED");

    private Reattachment() {}

    /** Returns only if the operation has succeeded and the client has missed nothing. */
    static void requireDone(ClientSession client, String operationId) {
        // On this condition, and on no other, the client sends its plan again.
        Operations.Ending ending = client.operations()
                .stop(operationId)
                .orElseThrow(() -> Refusals.INVALID_HANDLE
                        .sub("OPERATION_NOT_FOUND")
                        .error("The operation %s has not reached the server.", operationId))
                .join();
        if (ending == Operations.Ending.ANSWERED) {
            throw ABANDONED
                    .error("The connection was lost, and with it the answer of a statement that has succeeded.")
                    .hint("Run a query again. A write or another command has taken effect.");
        }
        if (ending == Operations.Ending.FAILED) {
            throw ABANDONED
                    .error("The connection was lost, and the statement was stopped.")
                    .hint("Run a query again. Before you repeat a write, look whether it had just been committed.");
        }
    }
}
