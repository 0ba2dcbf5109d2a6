package dev.mullion.engine.sink;

import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesVector;
import java.util.ArrayList;
import java.util.List;

/** Collects the receipts of a {@link StagedWrite}, and commits when all have come. */
final class CommitOperator extends SinkOperator {
    private final StagedWrite.Committer committer;
    private final List<String> receipts = new ArrayList<>();

    CommitOperator(StagedWrite.Committer committer) {
        this.committer = committer;
    }

    @Override
    public void push(int input, Batch batch) {
        BytesVector texts = (BytesVector) batch.column(0).flatten();
        for (int row = 0; row < batch.size(); row++) {
            receipts.add(texts.get(row).toString());
        }
    }

    @Override
    public void endOfInput(int input) {
        committer.commit(receipts);
    }

    @Override
    public void close() {
        committer.close();
    }
}
